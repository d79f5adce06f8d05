"""`serve --open`, with a script in place of the browser."""

import os
import subprocess
import sys

from tests.support.processes import serving

# It fetches its address at once, so it fails if it is started before the server answers.
BROWSER = """#!{python}
import sys, urllib.request
with open({pipe!r}, "w") as pipe:
    page = urllib.request.build_opener(urllib.request.ProxyHandler({{}})).open(sys.argv[1])
    pipe.write(sys.argv[1] + " " + page.read().decode())
"""


def test_the_first_start_opens_the_page_that_sets_up_the_club(tmp_path):
    browser, pipe = tmp_path / "browser", tmp_path / "pipe"
    os.mkfifo(pipe)
    browser.write_text(BROWSER.format(python=sys.executable, pipe=str(pipe)))
    browser.chmod(0o700)

    with serving(tmp_path / "data", arguments=("serve", "--open"), BROWSER=str(browser)) as server:
        seen = subprocess.run(["cat", pipe], capture_output=True, text=True, timeout=120, check=True).stdout

    assert seen.startswith(f"{server.url}/_/setup/")
    assert "Set up your club" in seen
