"""The manual agrees with the code and the screens, and its examples run."""

import json
import re
import shlex
import subprocess
import sys
import textwrap

from service.cli.main import cardnight
from service.public import check_record
from tests.docs.reference import MARKED, PARTS, with_current_parts
from tests.support.databases import on_sqlite
from tests.support.messages import catalogue
from tests.support.needs import ROOT, program
from tests.support.processes import COMMAND, cardnight_json, environment, serving

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]}
TEXT = "\n".join(PAGES.values())
GUIDES = [text for path, text in PAGES.items() if path.name == "tutorial.md" or path.parent.name == "guides"]


def blocks(language, text=TEXT):
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


def test_the_generated_parts_are_those_of_the_code():
    assert sorted(marked[2] for marked in MARKED.finditer(TEXT)) == sorted(PARTS)
    assert [page.name for page, text in PAGES.items() if with_current_parts(text) != text] == [], "run `make docs`"


def routes_in(text):
    return {
        (method, re.sub(r"/[A-Z][A-Z_-]*(?=/|$)", "/*", re.sub("^/exports/.+", "/exports/KIND", path)))
        for method, path in re.findall(r"`(GET|POST) (/[\w/.-]*)", text)
    }


@on_sqlite
def test_the_docs_and_the_server_have_the_same_routes(api):
    served = {
        (method.upper(), re.sub(r"{\w+}", "*", path.removeprefix("/api/v1/clubs/{club}")))
        for path, operations in api.client.get("/api/v1/openapi.json").json["paths"].items()
        for method in operations.keys() - {"parameters"}
    }
    assert served - routes_in(PAGES[ROOT / "docs" / "routes.md"]) == set()
    assert routes_in(TEXT) - served == {("GET", "/healthz"), ("GET", "/api/v1/openapi.json")}


def test_bold_words_in_the_tutorial_and_the_guides_are_words_of_the_screens():
    sentences = [one.id if isinstance(one.id, tuple) else [one.id] for one in catalogue("fr")]
    # Any figure stands for a gap such as {number}.
    on_screen = {re.sub(r"{\w+}|\d+", "#", form).replace("’", "'") for forms in sentences for form in forms}
    bold = {" ".join(words.split()) for text in GUIDES for words in re.findall(r"(?s)\*\*(.+?)\*\*", text)}
    assert len(bold) > 100
    assert {words for words in bold if re.sub(r"\d+", "#", words) not in on_screen} == set()


def test_the_tutorial_and_the_guides_name_no_route():
    assert routes_in("\n".join(GUIDES)) == set()


def test_every_flag_that_is_shown_exists():
    shown = re.findall(r"(?:^|`)cardnight ([a-z-]+)([^`\n#|]*)", TEXT, re.MULTILINE)
    assert len(shown) > 40
    for name, rest in shown:
        flags = {flag for parameter in cardnight.commands[name].params for flag in parameter.opts}
        assert set(re.findall(r" (--?[a-z-]+)", rest)) <= flags, (name, rest)


def test_every_link_leads_somewhere_and_every_page_is_linked():
    linked = {ROOT / "README.md"}
    for page, text in PAGES.items():
        for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            path = (page.parent / target).resolve() if target else page
            assert path.exists(), (page.name, target)
            linked.add(path)
            if heading:
                headings = re.findall("^#+ (.*)", PAGES[path].lower(), re.MULTILINE)
                assert heading in {re.sub(r"[^\w -]", "", found).replace(" ", "-") for found in headings}, heading
    assert set(PAGES) <= linked


def test_every_table_record_is_accepted():
    records = [json.loads(block) for block in blocks("json") if '"game"' in block and '"actions"' in block]
    assert records
    assert [check_record(record)["refused"] for record in records] == [None] * len(records)


def test_the_python_examples_run_against_a_server(tmp_path):
    token = cardnight_json("init", "riverside", env=environment(tmp_path))["token"]
    with serving(tmp_path) as server:
        settings = {"CARDNIGHT_TOKEN": token, "CARDNIGHT_URL": f"{server.url}/api/v1/clubs/riverside", "no_proxy": "*"}
        for example in blocks("python"):
            subprocess.run([sys.executable, "-X", "utf8", "-c", example], env=environment() | settings, check=True)


def test_the_walk_through_the_commands_runs(tmp_path):
    [walk] = blocks("sh", PAGES[ROOT / "docs" / "commands.md"])
    script = f'cardnight() {{ {shlex.join(COMMAND)} "$@"; }}\n{walk}'
    subprocess.run([program("sh"), "-ec", script], cwd=tmp_path, env=environment(tmp_path / "data"), check=True)
    assert "Cy" in (tmp_path / "standings.csv").read_text(encoding="utf-8-sig")


def test_the_worked_example_of_the_architecture_is_the_real_code():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    excerpts = re.findall(r"(?ms)^\d\. [^`]*`([\w/.]+)`.*?```python\n(.*?)\n *```", page)

    assert len(excerpts) == 5
    for path, code in excerpts:
        assert textwrap.dedent(code) in (ROOT / path).read_text(encoding="utf-8"), path
