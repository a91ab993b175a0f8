"""What can be said in one tap. A message stores the key, so each reader gets their own language."""

from django.utils.translation import pgettext_lazy

PHRASES = {
    "hello": pgettext_lazy("chat phrase", "Hello"),
    "good_luck": pgettext_lazy("chat phrase", "Good luck"),
    "well_played": pgettext_lazy("chat phrase", "Well played"),
    "good_game": pgettext_lazy("chat phrase", "Good game"),
    "thanks": pgettext_lazy("chat phrase", "Thanks"),
    "oops": pgettext_lazy("chat phrase", "Oops"),
    "must_go": pgettext_lazy("chat phrase", "I have to go"),
}
