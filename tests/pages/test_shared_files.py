import re

from events.games.registry import PACKAGES
from tests.support.needs import ROOT


def test_no_shared_style_script_or_template_names_a_game():
    names = re.compile("|".join([*PACKAGES, "lotto", r"\bshif\b"]), re.IGNORECASE)
    pages = ROOT / "service" / "pages"
    files = [path for folder in ("static", "templates") for path in (pages / folder).rglob("*.*")]
    shared = [path for path in files if "games" not in path.relative_to(pages).parts]
    # A sentence for people may say which game a file is for.
    code = {path: re.sub(r'_\("[^"]*"', "", path.read_text(encoding="utf-8")) for path in shared}

    assert pages / "static" / "wall.css" in code
    assert [path for path, text in code.items() if names.search(text)] == []
