from django import template

from rooms.notices.services import push_keys

register = template.Library()
register.simple_tag(push_keys.public_key, name="push_key")
