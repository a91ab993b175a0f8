"""The files that need Docker or systemd are read here, not run."""

import re
import shlex
import tomllib

import yaml
from django.conf import settings
from django.core.management import load_command_class

from tests.deploy.deployment import SHIPPED, procfile
from tests.support.site import ROOT

COMPOSE = yaml.safe_load((SHIPPED / "compose.yaml").read_text())
SERVICES = COMPOSE["services"]
DOCKERFILE = (SHIPPED / "Dockerfile").read_text()


def parsed(command):
    name, *arguments = shlex.split(command.removeprefix("wallpass "))
    return load_command_class("config", name).create_parser("wallpass", name).parse_args(arguments)


def test_the_procfile_and_the_compose_file_run_the_same_processes():
    built = {name: service["command"] for name, service in SERVICES.items() if "build" in service}
    assert set(built) == set(procfile()) == {"web1", "web2", *settings.WORKER_SLOTS}
    for queue in settings.WORKER_SLOTS:
        assert parsed(built[queue]).queue == parsed(procfile()[queue]).queue == queue


def test_compose_publishes_only_the_proxy_and_points_it_at_the_web_processes():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["nginx"]
    servers = re.findall(r"server (\w+):(\d+)", COMPOSE["configs"]["servers"]["content"])
    assert [name for name, _port in servers] == ["web1", "web2"]
    for name, port in servers:
        options = parsed(SERVICES[name]["command"])
        assert (options.host, options.port) == ("0.0.0.0", int(port))
    target = SERVICES["nginx"]["configs"][0]["target"].removeprefix("/etc/nginx/")
    assert f"include {target};" in (SHIPPED / "nginx.conf").read_text()
    for service in SERVICES.values():
        assert set(service.get("depends_on", ())) <= set(SERVICES)


def test_the_image_is_given_every_package_and_does_not_run_as_root():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = {"pyproject.toml", "constraints.txt", project["project"]["readme"]}
    needed |= set(project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"])
    copies = re.findall(r"^COPY (?!--)(.*) \S+$", DOCKERFILE, re.MULTILINE)
    assert {name for line in copies for name in line.split()} == needed
    assert set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)) == needed
    assert re.findall(r"^USER (.*)", DOCKERFILE, re.MULTILINE) == ["wallpass"]


def test_every_variable_is_documented_and_none_is_made_up():
    def variables(*paths):
        pattern = r"\bWALLPASS_[A-Z_]*[A-Z]\b|\b(?:DATABASE|REDIS)_URL|NUMBA_CACHE_DIR"
        return {name for path in paths for name in re.findall(pattern, path.read_text())}

    read = variables(*(p for app in ("config", "games") for p in (ROOT / app).rglob("*.py")))
    assert variables(ROOT / "docs/settings.md", ROOT / "docs/accounts.md") == read
    assert variables(*(path for path in SHIPPED.iterdir() if path.is_file())) <= read
