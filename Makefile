PYTHON ?= python3
BIN := .venv/bin
# The tests start Python hundreds of times, so it keeps its bytecode whatever the environment says.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --quiet
# More than two cores' worth, because many tests mostly wait for a server.
WORKERS ?= 4
# Without npm there is no axe-core, and its tests say that they were skipped.
AXE := $(if $(shell command -v npm),node_modules/.installed)

.PHONY: setup run test test-quick test-server test-browser check translations load faults fuzz

# Arguments for `serve`, as in: make run ARGS="--host 0.0.0.0 --port 9000"
run: .venv/.run
	@exec $(BIN)/python manage.py serve $(ARGS)

setup: .venv/.dev

test: .venv/.dev $(AXE)
	$(PYTEST) -n $(WORKERS)

test-quick: .venv/.dev
	$(PYTEST) -n 2 -m "not slow"

test-server: .venv/.dev
	$(PYTEST) -n $(WORKERS) --ignore tests/browser

test-browser: .venv/.dev $(AXE)
	$(PYTEST) -n 2 tests/browser

check: .venv/.dev node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo --no-cache
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
	node_modules/.bin/tsc --project tsconfig.worker.json

# Brings frontend/locale up to date with the source, compiles it, and lists what is untranslated.
translations: .venv/.dev
	@$(BIN)/python manage.py translations

# Each of these starts its own servers on loopback, and prints one JSON line last.
load: .venv/.dev
	@$(BIN)/python -m tests.load.load $(ARGS)

faults: .venv/.dev
	@$(BIN)/python -m tests.load.faults $(ARGS)

fuzz: .venv/.dev
	@$(BIN)/python -m tests.fuzz $(ARGS)

$(BIN)/pip:
	@$(PYTHON) config/supported.py
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv ..."
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv, with the tools for testing ..."
	@$(BIN)/pip install --quiet $(if $(CI),--no-compile) --constraint constraints.txt --editable ".[dev]"
	@touch $@ .venv/.run

node_modules/.installed: package.json
	@command -v npm >/dev/null || { echo "make check needs Node.js and npm for Biome and tsc."; exit 1; }
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
