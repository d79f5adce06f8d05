"""An accounting program that we did not write."""

import os
import subprocess

from tests.support.needs import program


def hledger(journal, *arguments):
    return subprocess.run(
        [program("hledger"), "-f", "-", *arguments],
        input=journal,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        check=False,
    )
