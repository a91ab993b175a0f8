"""Talking to the push services. Only a process that sends imports this: pywebpush loads slowly."""

import asyncio
import ssl
import time
from contextlib import closing
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

import aiohttp
from django.conf import settings
from py_vapid import Vapid
from pywebpush import WebPushException, webpush_async

from rooms.notices.models.push import PushSubscription
from rooms.notices.services import push_hosts

TIMEOUT_SECONDS = 5
_HOUR = 3600


class Message(NamedTuple):
    subscription: PushSubscription
    content: str
    # A service that still holds a message with this topic replaces it.
    topic: str
    seconds_to_live: int


class Outcome(Enum):
    TAKEN = auto()
    GONE = auto()
    REFUSED = auto()
    BUSY = auto()
    SILENT = auto()

    @property
    def may_pass(self) -> bool:
        """Whether it is a failure that a later try may not meet."""
        return self in (Outcome.BUSY, Outcome.SILENT)


class Answer(NamedTuple):
    outcome: Outcome
    reason: str = ""
    retry_after: int = 0


def send_all(messages: list[Message]) -> list[Answer]:
    """Side by side, so that all of them together take no longer than the timeout."""
    # `asyncio.run` would also wait for a name lookup that hangs.
    with closing(asyncio.new_event_loop()) as loop:
        return loop.run_until_complete(_send_all(messages))


async def _send_all(messages: list[Message]) -> list[Answer]:
    connector = aiohttp.TCPConnector(ssl=trusted_authorities(), limit=0)
    async with aiohttp.ClientSession(connector=connector, middlewares=[_no_redirects]) as session:
        return await asyncio.gather(*(_send(session, message) for message in messages))


async def _send(session: aiohttp.ClientSession, message: Message) -> Answer:
    to = message.subscription
    if not push_hosts.is_allowed(to.endpoint):  # The operator may have shortened the list.
        return Answer(Outcome.REFUSED, "not an allowed host")
    signature = _signature(settings.PUSH_KEY, to.host, int(time.time()) // _HOUR)
    try:
        await webpush_async(
            {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
            message.content,
            ttl=message.seconds_to_live,
            # A sleeping phone is not woken for anything less urgent.
            headers={**signature, "Topic": message.topic, "Urgency": "high"},
            timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
            aiohttp_session=session,
        )
    except WebPushException as error:
        return _answer_to(error.status_code or 0, error.retry_after or "")
    except (aiohttp.ClientError, OSError, ValueError) as error:
        return Answer(Outcome.SILENT, type(error).__name__)
    return Answer(Outcome.TAKEN)


def _answer_to(status: int, retry_after: str) -> Answer:
    reason = f"status {status}"
    if status in (404, 410):
        return Answer(Outcome.GONE, reason)
    if status in (408, 429) or status >= 500:
        return Answer(Outcome.BUSY, reason, int(retry_after[:9]) if retry_after.isdecimal() else 0)
    return Answer(Outcome.TAKEN if 200 <= status < 300 else Outcome.REFUSED, reason)


async def _no_redirects(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """pywebpush has no option for it."""
    response = await handler(request)
    if 300 <= response.status < 400:
        response.close()
        raise WebPushException("Redirected", response)
    return response


@lru_cache(256)
def _signature(key: str, host: str, hour: int) -> dict[str, str]:
    """Apple asks senders to make a new one at most once an hour."""
    signer = Vapid.from_raw(key.encode())
    signer.conf["no-strict"] = True  # or it refuses a site whose name has no dot
    audience = f"https://{host.removesuffix(':443')}"
    claims = {"sub": settings.PUSH_CONTACT, "aud": audience, "exp": (hour + 12) * _HOUR}
    return dict(signer.sign(claims))


@cache
def trusted_authorities() -> ssl.SSLContext:
    return ssl.create_default_context()
