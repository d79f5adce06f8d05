import json
import subprocess
import sys

import pytest

from tests.support.needs import ROOT
from tests.support.processes import cardnight, cardnight_json, environment
from tests.support.shif import RECORD


@pytest.fixture
def record_file(tmp_path):
    def write(*records):
        path = tmp_path / "night.jsonl"
        path.write_text("".join(json.dumps(record.json) + "\n" for record in records))
        return path

    return write


def test_a_record_is_imported_replayed_audited_and_rebuilt(record_file, tmp_path, database_url):
    def run(*arguments):
        return cardnight_json(*arguments, env=environment(tmp_path / "club", database_url))

    assert run("init", "riverside")["club"] == "riverside"
    added = run("import", record_file(RECORD), "--club", "riverside")
    assert run("replay", added["tables"][0], "--club", "riverside", "--step", 1)["pot"] == 5
    assert run("rebuild", "--club", "riverside") == {"events": added["events"] + 1}
    assert run("audit", "--club", "riverside")["ok"]


def test_replay_tells_a_person_what_happened(record_file):
    cardnight("init", "riverside")
    [table] = cardnight_json("import", record_file(RECORD), "--club", "riverside")["tables"]
    lines = [" ".join(line.split()) for line in cardnight("replay", table, "--club", "riverside").stdout.splitlines()]
    assert "2 Bob plays 7S. chips: Ann -1" in lines
    assert "1 Di chips +12 points +0" in lines


def test_check_exits_with_1_for_a_refusal_and_2_for_an_unreadable_file(record_file, tmp_path):
    lines = cardnight(
        "check", record_file(RECORD, RECORD.then({"type": "end"})), "--json", status=1
    ).stdout.splitlines()
    assert [json.loads(line)["status"] for line in lines] == ["finished", "refused"]
    assert "nowhere.pbn" in cardnight("check", tmp_path / "nowhere.pbn", status=2).stderr


def test_a_missing_or_damaged_database_gets_one_line(tmp_path):
    assert "cardnight init" in cardnight("audit", "--club", "riverside", status=1).stderr
    (tmp_path / "cardnight.db").write_text("not a database, but long enough to be looked at")
    refused = cardnight(
        "export", "pbn", "-o", tmp_path / "out.pbn", "--club", "riverside", "--data", tmp_path, status=2
    )
    assert refused.stderr.count("\n") == 1


def test_a_misspelt_club_is_answered_with_the_clubs_that_there_are(tmp_path):
    cardnight("init", "riverside", "--data", tmp_path)
    assert "The clubs here: riverside." in cardnight("audit", "--club", "River", "--data", tmp_path, status=1).stderr


def test_the_only_club_need_not_be_named(tmp_path):
    cardnight("init", "riverside", "--data", tmp_path)
    assert cardnight_json("audit", "--data", tmp_path)["ok"]
    cardnight("init", "hilltop", "--data", tmp_path)
    assert "--club" in cardnight("audit", "--data", tmp_path, status=2).stderr


def test_check_loads_no_web_or_database_code(record_file):
    command = [sys.executable, "-X", "importtime", "-m", "service", "check", record_file(RECORD)]
    loaded = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True).stderr
    assert "events.games.play" in loaded
    assert not any(name in loaded for name in ("flask", "sqlalchemy", "marshmallow"))


def test_a_failed_export_leaves_the_old_file(tmp_path):
    path = tmp_path / "out"
    path.write_text("kept")
    cardnight("init", "riverside")
    assert "records" in cardnight("export", "nonsense", "--club", "riverside", "-o", path, status=2).stderr
    assert [(file.name, file.read_text()) for file in tmp_path.glob("out*")] == [("out", "kept")]
