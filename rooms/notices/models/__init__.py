from rooms.notices.models import push
from rooms.notices.models.notice import Kind, Notice

__all__ = ["Kind", "Notice", "push"]
