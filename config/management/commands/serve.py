"""`serve`: the whole site from one command."""

import faulthandler
import logging
import os
import signal
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any, NoReturn

import psutil
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config.runtime import garbage, gil, network, one_core
from config.runtime.engine_warm_up import WarmUp
from config.runtime.logs import write_status
from config.runtime.metrics import serve_metrics
from config.runtime.startup import claim_data_folder, is_data_folder_claimed, prepare
from config.runtime.sweeps import start_sweeps
from config.runtime.workers import start_embedded_workers
from rooms.realtime.player_consumer import HARD_MESSAGE_LIMIT
from rooms.services import master_turns


class Command(BaseCommand):
    help = "Migrate, then run the site. Without REDIS_URL, Celery's workers run inside it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets the network in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--cpu", type=int, help="keep the sockets' work on this core, from 0")
        parser.add_argument("--metrics-port", type=int, help="for Prometheus; off by default")
        parser.add_argument("--metrics-host", default="127.0.0.1", help="keep it private")

    def handle(self, *args: Any, host: str, port: int, cpu: int | None, **options: Any) -> None:
        if cpu is not None:
            one_core.check(cpu)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        faulthandler.register(signal.SIGUSR1)  # prints every thread's stack, even if stuck
        logging.captureWarnings(True)
        gil.set_up(has_workers=not settings.REDIS_URL)
        warm_up = WarmUp(self.stdout)
        with suppress(KeyboardInterrupt):
            if not settings.REDIS_URL:
                self._claim = claim_data_folder()
            elif is_data_folder_claimed():
                claim_data_folder().release()  # refuses, unless the other one has just stopped
            listener = network.bind(host, port)
            prepare()
            if options["metrics_port"]:
                serve_metrics(options["metrics_host"], options["metrics_port"])
            if not settings.REDIS_URL:
                start_embedded_workers(warm_up.is_ready)
                master_turns.ask_again()  # The queue was in the last process's memory.
                connection.close()
                warm_up.start()
            self._run_daphne(listener, host, cpu)
        warm_up.cancel()
        self._exit()

    def _run_daphne(self, listener: socket.socket, host: str, cpu: int | None) -> None:
        # Importing Daphne installs Twisted's reactor, and the application lists the static files.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import reactor

        from config.asgi import application
        from config.runtime.backpressure import BackpressureServer
        from config.runtime.body_limit import limit_bodies
        from config.runtime.short_frames import use_short_frames

        def ready() -> None:
            limit_bodies(server.http_factory)
            use_short_frames(server.ws_factory)
            # While Twisted starts, it would swallow a KeyboardInterrupt and go on.
            for each in (signal.SIGINT, signal.SIGTERM):
                signal.signal(each, reactor.sigInt)
            write_status(self.stdout, *lines)

        garbage.take_over()
        start_sweeps()
        if cpu is not None:
            one_core.keep_to(cpu)
        address, port = listener.getsockname()[:2]
        lines = _allow_hosts(host, port)
        settings.ALLOWED_HOSTS.append(network.url_host(address))  # Mailed links may name it.
        listener.close()
        (endpoint,) = build_endpoint_description_strings(host=address, port=port)
        server = BackpressureServer(
            application,
            endpoints=[f"{endpoint}:backlog=1024"],
            ping_interval=10,
            ping_timeout=15,
            # Longer than a page waits, so that nobody in a reconnecting crowd loses their place.
            websocket_handshake_timeout=20,
            websocket_max_message_size=HARD_MESSAGE_LIMIT,
            websocket_max_frame_size=HARD_MESSAGE_LIMIT,
            ready_callable=ready,
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"Cannot listen on port {port}.")

    def _exit(self) -> NoReturn:
        """Leave without waiting for tasks: moves are committed, and the sweeps redo the rest."""
        write_status(self.stdout, "\nStopped.")
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
        os._exit(0)


def _allow_hosts(host: str, port: int) -> list[str]:
    """Allow the names under which this address is reached, and return what to tell the user."""
    shown = "127.0.0.1" if network.is_wildcard(host) else network.url_host(host)
    lines = [f"Wallpass is at http://{shown}:{port}/"]
    if not settings.PUBLIC_URL and (settings.PROXIES or settings.NAMED_HOSTS):
        lines.append("Set WALLPASS_PUBLIC_URL, or links in mail and invitations may not work.")
    settings.ALLOWED_HOSTS.append(network.url_host(host))
    if network.is_wildcard(host):
        addresses = network.network_addresses()
        settings.ALLOWED_HOSTS += [*addresses, *network.machine_names()]
        if addresses:
            settings.NETWORK_URL = f"http://{addresses[0]}:{port}"
            lines.append(f"On your network: {settings.NETWORK_URL}/")
    if settings.REDIS_URL:
        lines.append(f"Run a `worker` for each queue: {', '.join(settings.WORKER_SLOTS)}.")
    return [*lines, f"Data is in {settings.DATA_DIR}. Ctrl-C stops it."]
