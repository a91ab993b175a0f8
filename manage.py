#!/usr/bin/env python3
"""Wallpass's commands, from a checkout. An installed copy has the same ones as `wallpass`."""

from config.cli import main

if __name__ == "__main__":
    main()
