"""Which migrations a database has had, and the tables that follow from them."""

from collections.abc import Collection, Iterable
from importlib.metadata import version
from typing import Any, TypeAlias

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

from cardsite.backups.tables import Table
from foundation.errors import Refused

Migration: TypeAlias = tuple[str, str]


class NewerDatabase(Refused):
    pass


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def pending() -> set[Migration]:
    loader = MigrationLoader(connection)
    return set(loader.graph.nodes) - set(loader.applied_migrations)


def unknown(migrations: Iterable[Migration]) -> list[Migration]:
    known = MigrationLoader(None).disk_migrations
    replaced = {each for migration in known.values() for each in migration.replaces}
    return sorted(set(migrations) - set(known) - replaced)


def require_known_database() -> None:
    if newer := unknown(applied()):
        raise NewerDatabase(
            f"The database comes from a newer release than Cardsite {version('cardsite')}, which lacks its "
            f"migration {'.'.join(newer[0])}. Install that release again, or restore an earlier backup."
        )


def tables_after(migrations: Collection[Migration]) -> list[Table]:
    graph = MigrationLoader(None).graph
    nodes = [each for each in graph.nodes if each in migrations]
    return _tables_of(graph.make_state(nodes)) if nodes else []


def build(migrations: Collection[Migration]) -> list[Table]:
    """Give an empty database the tables that it had after these migrations."""
    executor = MigrationExecutor(connection, settle)
    targets = executor.loader.graph.leaf_nodes()
    plan = [
        step for step in executor.migration_plan(targets) if (step[0].app_label, step[0].name) in migrations
    ]
    return _tables_of(executor.migrate(targets, plan))


def is_coherent(migrations: Collection[Migration]) -> bool:
    nodes = MigrationLoader(None).graph.node_map
    needed = {parent.key for each in migrations if each in nodes for parent in nodes[each].parents}
    return bool(migrations) and needed <= set(migrations)


def settle(action: str, *_: Any) -> None:
    """PostgreSQL alters no table whose keys an earlier migration in the transaction has left unchecked."""
    if action in ("apply_success", "unapply_success") and connection.vendor == "postgresql":
        connection.check_constraints()


def _tables_of(state: ProjectState) -> list[Table]:
    models = state.apps.get_models(include_auto_created=True)
    tables = (Table(model) for model in models if model._meta.managed and not model._meta.proxy)
    return sorted(tables, key=lambda table: table.name)
