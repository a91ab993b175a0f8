"""For an app that fills its tables with what it ships, whenever `migrate` has run."""

from typing import Any

from django.db import connection


def is_migrated(signal: dict[str, Any]) -> bool:
    """Whether a `post_migrate` signal has left its app's tables as the models have them."""
    from django.db.migrations.executor import MigrationExecutor

    # `flush` sends this signal too, without a plan, and means to leave the tables empty.
    if "plan" not in signal:
        return False
    # After a migration backwards, or of another app alone, they may not fit.
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes(signal["sender"].label))
