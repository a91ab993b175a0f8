"""Where allauth's defaults do not suit this site."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from rooms.accounts.names import validate_name
from rooms.common import links


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "enter_current_password": _("That is not your password."),
        "too_many_login_attempts": _("Too many failed sign-ins. Try again in five minutes."),
        "username_password_mismatch": _("That username and password do not match."),
        "username_taken": _("That username is taken."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        cleaned: str = super().clean_username(username, shallow)
        validate_name(cleaned)
        return cleaned

    def is_safe_url(self, url: str) -> bool:
        return is_own_url(self.request, url)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        url: str = super().get_reset_password_from_key_url(key)
        return links.site_url(self.request, urlsplit(url).path)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's key includes the Host header, so each port number would bring fresh tries."""
        # Databases fold some other letters to ASCII ones; upper-casing first does the same.
        return str(credentials.get("username", "")).upper().lower()


def is_own_url(request: HttpRequest, url: str) -> bool:
    """Whether a `next` parameter may be followed. A bare word would be taken for a route's name."""
    return (
        url.isprintable()
        and len(url) < 2000
        and url.startswith(("/", "http://", "https://"))
        and url_has_allowed_host_and_scheme(url, links.own_host(request), request.is_secure())
    )
