from django import template

from rooms.notices.services import mailboxes

register = template.Library()
register.simple_tag(mailboxes.status_of, name="mail_status")
