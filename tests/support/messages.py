"""Every sentence that a page can show, as `pybabel` finds them, and the catalogues of their translations."""

import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import pofile

from tests.support.needs import ROOT


def catalogue(code):
    with (ROOT / "service" / "pages" / "translations" / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, code)


@cache
def messages():
    """A plural is a pair."""
    pybabel = [sys.executable, "-m", "babel.messages.frontend", "--quiet", "extract"]
    options = ["--mapping-file", "pyproject.toml", "--ignore-dirs", ".* __pycache__"]
    with TemporaryDirectory() as folder:
        template = Path(folder) / "messages.pot"
        subprocess.run([*pybabel, *options, "--output-file", template, "."], cwd=ROOT, check=True)
        with template.open("rb") as file:
            return {message.id for message in pofile.read_po(file) if message.id}
