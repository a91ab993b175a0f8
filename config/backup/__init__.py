"""A whole site in one file, which restores to SQLite and to PostgreSQL alike.

It is a zip of `manifest.json` and, for each table, `tables/NAME.jsonl`: the columns, then the rows.
"""
