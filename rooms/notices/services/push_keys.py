"""The site's key as browsers and push services see it, and checks of a browser's own keys."""

from functools import cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode


def public_key() -> str:
    return _public_half(settings.PUSH_KEY)


def are_usable(p256dh: str, auth: str) -> bool:
    """Whether a push can be encrypted with them: a point on the curve, and a 16-byte secret."""
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


@cache
def _public_half(private_key: str) -> str:
    number = int.from_bytes(urlsafe_base64_decode(private_key))
    key = ec.derive_private_key(number, ec.SECP256R1()).public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
