"""The settings of signing up and in. docs/running/settings.md describes the variables."""

from config.settings import environment as _env
from rooms.common.mail import is_usable_address

AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # as long as a guest's token

ACCOUNT_ADAPTER = "rooms.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "rooms.accounts.forms.SignupForm",
    "login": "rooms.accounts.forms.LoginForm",
    "change_password": "rooms.accounts.forms.ChangePasswordForm",
    "set_password": "rooms.accounts.forms.SetPasswordForm",
    "reset_password_from_key": "rooms.accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A family may share an address, and nobody learns whose it is. Only reminders need it confirmed,
# which rooms.notices does by itself.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ADDRESS_LIMIT_FACTOR = _env.number("WALLPASS_ADDRESS_LIMIT_FACTOR", 1)
# The tight limits are for each name or mailbox. Those for an address leave room for a school class.
# The name's limit comes first, so that tries at a locked name do not count against the address.
ACCOUNT_RATE_LIMITS = {
    "login_failed": f"10/5m/key,{400 * ADDRESS_LIMIT_FACTOR}/5m/ip",
    "login": None,
    "signup": f"{400 * ADDRESS_LIMIT_FACTOR}/10m/ip",
    "reset_password": f"3/10m/key,{100 * ADDRESS_LIMIT_FACTOR}/10m/ip",
    "reset_password_from_key": f"{200 * ADDRESS_LIMIT_FACTOR}/10m/ip",
    "confirm_address": f"3/h/user,6/h/key,{100 * ADDRESS_LIMIT_FACTOR}/h/ip",
    "change_password": "10/5m/user",
    "reauthenticate": "10/5m/user",
}

_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_security = _env.choice("WALLPASS_MAIL_SECURITY", "starttls", *_PORTS)
EMAIL_BACKEND = "rooms.common.mail.EmailBackend"
EMAIL_HOST = _env.text("WALLPASS_MAIL_HOST")
EMAIL_PORT = _env.number("WALLPASS_MAIL_PORT", _PORTS[_security])
EMAIL_HOST_USER = _env.text("WALLPASS_MAIL_USER")
EMAIL_HOST_PASSWORD = _env.text("WALLPASS_MAIL_PASSWORD")
EMAIL_USE_TLS = _security == "starttls"
EMAIL_USE_SSL = _security == "tls"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = _env.text("WALLPASS_MAIL_FROM")
SENDS_MAIL = bool(EMAIL_HOST)
if SENDS_MAIL and not is_usable_address(DEFAULT_FROM_EMAIL):
    raise _env.BadSetting(
        "WALLPASS_MAIL_FROM",
        "the sender's address when there is a mail server: one address, such as "
        "play@example.org or Wallpass <play@example.org>, with only ASCII before the @",
    )
