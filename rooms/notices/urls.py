from django.urls import path

from rooms.notices.views import inbox, mail

urlpatterns = [
    path("inbox/", inbox.page, name="inbox"),
    path("inbox/list/", inbox.rows, name="inbox-list"),
    path("inbox/read/", inbox.mark_read, name="inbox-read"),
    path("accounts/mail/", mail.page, name="mail"),
    path("accounts/mail/on/", mail.turn_on, name="mail-on"),
    path("accounts/mail/off/", mail.turn_off, name="mail-off"),
    path("accounts/mail/confirm/<slug:key>/", mail.confirm, name="confirm-mail"),
    path("accounts/mail/unsubscribe/<slug:key>/", mail.unsubscribe, name="unsubscribe-mail"),
]
