"""Reset links through a real SMTP server on loopback."""

import email
import email.policy
import re
import runpy
import ssl
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from config.settings import accounts
from tests.rooms.accounts.people import account
from tests.support.programs import free_port
from tests.support.push_service import make_certificate
from tests.support.site import Site
from tests.support.visitor import Visitor

RESET = "/accounts/password/reset/"
SENT, NOT_SENT = "Check your mail", "could not be sent"
# aiosmtpd warns of its own attribute at every sign-in, and counts only STARTTLS as encryption.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


class MailServer:
    def __init__(self, certificate, security, user, password, methods):
        self.envelopes, self.were_encrypted, self.sign_ins = [], [], []
        self._wanted = (user.encode(), password.encode())
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(certificate, certificate.with_name("key.pem"))
        self.controller = Controller(
            self,
            hostname="127.0.0.1",
            port=free_port(),
            server_hostname="mail.example.org",
            ssl_context=context if security == "tls" else None,
            tls_context=context if security == "starttls" else None,
            auth_required=bool(user),
            auth_require_tls=security == "starttls",
            auth_exclude_mechanism={"PLAIN", "LOGIN"} - set(methods),
            authenticator=self._sign_in,
        )
        self.environment = {
            "WALLPASS_MAIL_HOST": "127.0.0.1",
            "WALLPASS_MAIL_PORT": str(self.controller.port),
            "WALLPASS_MAIL_SECURITY": security,
            "WALLPASS_MAIL_USER": user,
            "WALLPASS_MAIL_PASSWORD": password,
            "WALLPASS_MAIL_FROM": "play@example.org",
            "SSL_CERT_FILE": str(certificate),
        }

    def _sign_in(self, server, session, envelope, method, given):
        self.sign_ins.append(method)
        return AuthResult(success=tuple(given) == self._wanted, handled=False)

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append(envelope)
        self.were_encrypted.append(bool(server.transport.get_extra_info("ssl_object")))
        return "250 OK"

    def mail(self):
        (envelope,) = self.envelopes
        return email.message_from_bytes(envelope.content, policy=email.policy.default)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def mail_server(certificate):
    def start(security="starttls", user="postman", password="stamp", methods=("PLAIN", "LOGIN")):
        server = MailServer(certificate, security, user, password, methods)
        server.controller.start()
        running.callback(server.controller.stop)
        return server

    with ExitStack() as running:
        yield start


@pytest.fixture
def configure(settings, monkeypatch):
    """Take the mail settings from these variables, as a starting site does."""

    def load(environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        for name, value in runpy.run_path(accounts.__file__).items():
            if name.startswith("EMAIL_") or name in {"DEFAULT_FROM_EMAIL", "SENDS_MAIL"}:
                setattr(settings, name, value)

    return load


@pytest.fixture
def ask_for_link(db, client, configure):
    def ask(server, address="anna@example.org", **changes):
        configure(server.environment | changes)
        account("anna", email=address)
        return client.post(RESET, {"email": address}, follow=True).text

    return ask


def test_a_running_site_mails_a_link_that_sets_a_new_password(mail_server, tmp_path):
    server = mail_server(password="contraseña")
    with Site(tmp_path, **server.environment) as site:
        first = dict.fromkeys(("password1", "password2"), "over the wall")
        second = dict.fromkeys(first, "round the back")
        Visitor(site.url).post("/accounts/signup/", username="anna", email="a@example.org", **first)
        anna = Visitor(site.url)
        assert anna.post(RESET, email="a@example.org") == f"{RESET}done/"
        link = re.search(rf"{site.url}(\S+)", server.mail().get_content())[1]
        assert anna.post(anna.post(link), **second) == "/"
        signing_in = {"login": "anna", "password": "round the back"}
        assert Visitor(site.url).post("/accounts/login/", **signing_in) == "/"


@pytest.mark.parametrize("security", ["starttls", "tls", "none"])
@pytest.mark.parametrize("method", ["PLAIN", "LOGIN"])
@pytest.mark.parametrize(
    ("user", "password"), [("postman", "stamp"), ("postman", "pão ⚽ 密码"), ("josé", "stamp")]
)
def test_mail_is_sent_after_signing_in(mail_server, ask_for_link, security, method, user, password):
    server = mail_server(security, user, password, [method])
    assert SENT in ask_for_link(server)
    assert (server.sign_ins, server.were_encrypted) == ([method], [security != "none"])
    assert server.envelopes[0].rcpt_tos == ["anna@example.org"]


def test_a_server_that_needs_no_sign_in_gets_none(mail_server, ask_for_link):
    server = mail_server(user="", password="")
    assert SENT in ask_for_link(server)
    assert (server.sign_ins, len(server.envelopes)) == ([], 1)


@pytest.mark.parametrize("methods", [["PLAIN"], ["LOGIN"], []])
@pytest.mark.parametrize("password", ["wrong", "errónea", "not UTF-8 \udcf1"])
def test_a_failed_sign_in_is_reported(mail_server, ask_for_link, caplog, methods, password):
    server = mail_server(methods=methods)
    assert NOT_SENT in ask_for_link(server, WALLPASS_MAIL_PASSWORD=password)
    assert server.envelopes == []
    assert "could not be mailed" in caplog.text
    assert password not in caplog.text


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_a_server_that_is_not_trusted_gets_no_password(mail_server, ask_for_link, security):
    server = mail_server(security)
    assert NOT_SENT in ask_for_link(server, SSL_CERT_FILE="")
    assert (server.sign_ins, server.envelopes) == ([], [])


def test_a_server_without_starttls_gets_no_password(mail_server, ask_for_link):
    server = mail_server("none")
    assert NOT_SENT in ask_for_link(server, WALLPASS_MAIL_SECURITY="starttls")
    assert (server.sign_ins, server.envelopes) == ([], [])


def test_a_host_that_is_no_name_is_reported(mail_server, ask_for_link):
    """It fails as it is encoded, before any look-up."""
    assert NOT_SENT in ask_for_link(mail_server(), WALLPASS_MAIL_HOST="mail..invalid")


def test_names_and_domains_need_not_be_ascii(mail_server, ask_for_link):
    server, sender = mail_server(), "Fútbol ⚽ <play@fútbol.example>"
    assert SENT in ask_for_link(server, "anna@bücher.example", WALLPASS_MAIL_FROM=sender)
    (envelope,) = server.envelopes
    assert envelope.mail_from == "play@xn--ftbol-7ua.example"
    assert envelope.rcpt_tos == ["anna@xn--bcher-kva.example"]
    assert server.mail()["From"].addresses[0].display_name == "Fútbol ⚽"


@pytest.mark.parametrize(
    "address", ["y\N{LATIN SMALL LETTER DOTLESS I}ld@example.org", f"anna@{'ü' * 63}.example"]
)
def test_a_recipient_that_smtp_cannot_name_is_reported(mail_server, ask_for_link, address):
    server = mail_server()
    assert NOT_SENT in ask_for_link(server, address)
    assert server.envelopes == []


@pytest.mark.parametrize(
    "sender", ["josé@example.org", "Wallpass, Ltd <play@example.org>", "play@", "a@ü..example"]
)
def test_a_sender_that_smtp_cannot_name_stops_the_start(configure, sender):
    with pytest.raises(SystemExit, match="WALLPASS_MAIL_FROM must be"):
        configure({"WALLPASS_MAIL_HOST": "127.0.0.1", "WALLPASS_MAIL_FROM": sender})
