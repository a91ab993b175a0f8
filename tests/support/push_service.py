"""A stand-in for a browser maker's push service, over https on loopback."""

import json
import secrets
import ssl
import subprocess
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid

from tests.support.programs import need


def make_certificate(folder):
    """For 127.0.0.1. Its key is beside it, in key.pem."""
    command = [need(["openssl"], "openssl"), "req", "-x509", "-nodes", "-subj", "/CN=test"]
    command += ["-newkey", "rsa:2048", "-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-keyout", folder / "key.pem", "-out", folder / "certificate.pem"]
    subprocess.run(command, check=True, capture_output=True)
    return folder / "certificate.pem"


@dataclass
class Push:
    content: dict
    headers: dict
    signed_with: str


class Device:
    """One subscription. `received` has what the service took for it, decrypted."""

    def __init__(self, host):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.path, self.received = f"/{secrets.token_hex(8)}", []
        self.fields = {
            "endpoint": f"https://{host}{self.path}",
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self._auth),
        }

    def decrypt(self, body):
        return json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth))


class PushService:
    """It answers `status`. While that is None, it holds each request and then hangs up."""

    def __init__(self, folder):
        self.status, self.paths_asked, self._devices = 201, [], {}
        self.certificate, self._released = make_certificate(folder), threading.Event()
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.certificate, folder / "key.pem")
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.socket = context.wrap_socket(
            self._server.socket, server_side=True, do_handshake_on_connect=False
        )
        self._server.service, self._server.handle_error = self, lambda *_: None
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.environment = {
            "WALLPASS_PUSH_HOSTS": self.host,
            "SSL_CERT_FILE": str(self.certificate),
        }

    def new_device(self):
        device = Device(self.host)
        self._devices[device.path] = device
        return device

    def take(self, path, headers, body):
        self.paths_asked.append(path)
        if (status := self.status) is None:
            self._released.wait(10)
        if status != 201:
            return status
        scheme, _space, fields = headers["Authorization"].partition(" ")
        signature = dict(field.strip().split("=", 1) for field in fields.split(","))
        claims = json.loads(urlsafe_base64_decode(signature["t"].split(".")[1]))
        is_signed = scheme == "vapid" and Vapid.verify(headers["Authorization"])
        if not is_signed or claims["aud"] != f"https://{self.host}":
            return 403
        device = self._devices[path]
        lowered = {name.lower(): value for name, value in headers.items()}
        device.received.append(Push(device.decrypt(body), lowered, signature["k"]))
        return 201

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._released.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if status := self.server.service.take(self.path, self.headers, body):
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.send_header("Content-Length", "0")
            self.end_headers()

    def log_message(self, *arguments):
        pass
