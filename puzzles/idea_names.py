"""The nine ideas, as players and authors read them."""

from django.utils.translation import pgettext_lazy

NAMES = {
    "trap": pgettext_lazy("idea", "Spending the trap"),
    "decoy": pgettext_lazy("idea", "Decoy pass"),
    "return": pgettext_lazy("idea", "Return pass"),
    "step": pgettext_lazy("idea", "Step"),
    "run": pgettext_lazy("idea", "Run"),
    "header": pgettext_lazy("idea", "Header"),
    "long-shot": pgettext_lazy("idea", "Long shot"),
    "finisher": pgettext_lazy("idea", "Choice of Finisher"),
    "bench": pgettext_lazy("idea", "Bench"),
}
