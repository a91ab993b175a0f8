from rooms.notices.models import push
from rooms.notices.models.mail import Mailbox, MailKind, OwedMail
from rooms.notices.models.notice import TURN_KINDS, Kind, Notice
from rooms.notices.models.reminder import Reminder

__all__ = ["TURN_KINDS", "Kind", "MailKind", "Mailbox", "Notice", "OwedMail", "Reminder", "push"]
