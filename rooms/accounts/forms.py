"""The account pages' forms."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rooms.accounts.models import User

_NO_AUTOCORRECT = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class _PasswordHelpMixin(forms.BaseForm):
    """One line in place of Django's list of rules."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not easy to guess.")


class SignupForm(_PasswordHelpMixin, allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = User._meta.get_field("username").help_text
        self.fields["username"].widget.attrs.update(_NO_AUTOCORRECT)
        self.fields["email"] = _email_field()
        self.order_fields(["username", "password1", "password2", "email"])

    def save(self, request: HttpRequest) -> User:
        """The address is kept on the user alone: allauth's table of them is for verification."""
        user: User = get_adapter().save_user(request, User(), self, commit=False)
        with transaction.atomic():
            user.save()
        return user


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Long enough for an email address, so that one is recognised and not cut short.
        self.fields["login"] = forms.CharField(
            label=_("Username"),
            max_length=254,
            widget=forms.TextInput({"autocomplete": "username", **_NO_AUTOCORRECT}),
        )
        self.fields["password"].help_text = ""

    def clean_login(self) -> str:
        """An address names no one account: it is not verified, and several may share it."""
        name: str = super().clean_login().removeprefix("@")
        if "@" not in name:
            return name
        sentences = [gettext("Sign in with your username, not your email address.")]
        if settings.SENDS_MAIL:
            sentences.append(gettext("If you have forgotten it, the password reset mail names it."))
        raise forms.ValidationError(" ".join(sentences), "email_as_username")


class ChangePasswordForm(_PasswordHelpMixin, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"].help_text = ""


class SetPasswordForm(_PasswordHelpMixin, allauth_forms.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordKeyForm(_PasswordHelpMixin, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class AdminLoginForm(AdminAuthenticationForm):
    """Counts failures together with the site's own sign-in."""

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.user_cache = get_adapter().authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class ConfirmPasswordForm(forms.Form):
    """For what someone who finds a browser signed in must not be able to do."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise get_adapter().validation_error("enter_current_password")


class EmailForm(ConfirmPasswordForm):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, initial={"email": user.email}, **kwargs)
        self.fields = {"email": _email_field(), **self.fields}


def _email_field() -> forms.EmailField:
    purpose = (
        _("Used to reset a forgotten password, and for reminders if you ask for them.")
        if settings.SENDS_MAIL
        else _("This site sends no mail. Only whoever runs it sees the address.")
    )
    return forms.EmailField(
        label=_("Email (optional)"),
        required=False,
        max_length=254,
        help_text=purpose,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
