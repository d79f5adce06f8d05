import ast
from importlib import import_module

from events.games.registry import PACKAGES
from events.log.projection import FOLDS
from service.storage.schema import PROJECTIONS
from service.usecases.audit.auditing import audit
from tests.support.needs import ROOT
from tests.support.proofs import errors
from tests.support.tampering import sql


def appended_types():
    """The type in every `append(stream, type, data)` of the source. A list's `append` has one argument."""
    for path in (ROOT / "service").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "append" and len(node.args) > 1:
                kind = node.args[1]
                yield kind.value if isinstance(kind, ast.Constant) else getattr(import_module(module), kind.id)


def test_the_small_club_holds_every_event_type_game_and_projection(installation, small):
    held = {kind for (kind,) in sql(installation, "SELECT type FROM events")}
    assert held == set(appended_types()) >= FOLDS.keys()
    assert {game for (game,) in sql(installation, "SELECT game FROM proj_results")} == set(PACKAGES)
    tables = [rows.table.name for rows in PROJECTIONS.values()]
    assert [table for table in tables if not sql(installation, f"SELECT 1 FROM {table}")] == []
    assert errors(audit(small.club)) == []
