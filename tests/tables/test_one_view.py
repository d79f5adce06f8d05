"""Whatever shows a table gets it from `view_table`, so hiding cards is decided in one place."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
VIEWING = "service/usecases/tables/viewing.py"
# These ask about an embargo only to leave a whole table, score or event out.
WITHHOLDING = [
    f"service/usecases/{name}.py"
    for name in ("duplicate/embargo", "duplicate/running_scores", "history/play", "site/replays")
]


@pytest.mark.parametrize(
    ("pattern", "others"),
    [
        (r"\bTableView\(|\bViewer\(", []),
        (r"tables\.redaction import|tables import .*\bredaction\b", []),
        (r"games\.sight import", ["service/usecases/duplicate/embargo.py"]),
        (r"\bprepared_hands\(", ["service/usecases/duplicate/embargo.py"]),
        (r"\b(is_embargoed|hides_played_cards)\(", WITHHOLDING),
        (r"game\.view\(", ["service/usecases/tables/presence.py"]),  # reads only who is seated
    ],
)
def test_only_the_table_view_reaches_the_pieces_of_redaction(pattern, others):
    sources = (path for path in (ROOT / "service").rglob("*.py") if re.search(pattern, path.read_text()))

    assert {path.relative_to(ROOT).as_posix() for path in sources} == {VIEWING, *others}


def test_nothing_reaches_into_a_table_view():
    sources = (path for path in (ROOT / "service").rglob("*.*") if path.suffix in (".py", ".html"))

    assert [path.name for path in sources if re.search(r"(?<!self)\._(table|sight|steps)\b", path.read_text())] == []
