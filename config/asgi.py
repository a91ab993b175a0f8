"""The application of one web process: pages, sockets and the sweeps."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_pages = get_asgi_application()

from config.routing import sockets  # noqa: E402 - these import models, which need Django set up
from config.runtime.sweeps import start_sweeps  # noqa: E402

application = ProtocolTypeRouter({"http": _pages, "websocket": sockets})
start_sweeps()
