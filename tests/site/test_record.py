"""The checkpoints that a site carries, and the command that checks them."""

import json
from itertools import pairwise

import pytest
from click.testing import CliRunner

from service.cli.main import cardnight
from service.usecases.proofs.backups import back_up
from service.usecases.proofs.restoring import restore
from service.usecases.site.checking import check_site
from tests.proofs.test_sumdb import altered, verdicts
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.sites import publish_night, record, speaking_to, steal, write

pytestmark = on_sqlite


@pytest.fixture
def players(api):
    return api.players("Ann", "Bob")


def test_go_accepts_the_sites_proofs_and_rejects_altered_ones(api, players, tmp_path, monkeypatch):
    monkeypatch.setattr("service.usecases.site.record.LINKS_A_FILE", 2)
    for day in range(1, 6):
        publish_night(api, f"2026-03-0{day}", *players)
        write(api, tmp_path / "site")

    head = record(tmp_path / "site", "head")
    links = [link for size in head["files"] for link in record(tmp_path / "site", f"links-{size}")]
    claims = [
        {"key": head["keys"][0], "earlier": old["checkpoint"], "checkpoint": new["checkpoint"], "hashes": new["proof"]}
        for old, new in pairwise(links)
    ]
    wrong = [other for claim in claims for other in altered(claim)]
    assert verdicts(claims + wrong) == [True] * 4 + [False] * len(wrong)
    assert head["published"] == links[-1]["checkpoint"]


def test_the_commands_write_a_site_and_check_it_across_a_restore(api, players, tmp_path):
    def run(*arguments, status=0):
        done = CliRunner().invoke(cardnight, [*map(str, arguments), "--json"])
        assert done.exit_code == status, done.output
        return json.loads(done.stdout)

    site, kept, lost = tmp_path / "site", tmp_path / "kept", tmp_path / "lost"
    publish_night(api, "2026-03-05", *players)
    kept.write_bytes(api.get("/checkpoint"))
    back_up(api.installation, tmp_path / "backup")
    publish_night(api, "2026-03-12", *players)
    lost.write_bytes(api.get("/checkpoint"))
    run("export", "site", "-o", site)
    assert run("check-site", site, "--checkpoint", kept)["new_key"] is False

    restore(tmp_path / "backup", tmp_path / "new")
    with speaking_to(api, tmp_path / "new") as restored:
        publish_night(restored, "2026-03-19", *players)
        (tmp_path / "site.zip").write_bytes(restored.get("/site/files"))

    assert run("site-folder", site, "--data", tmp_path / "new")["state"] == "kept"
    for copy in (site, tmp_path / "site.zip"):
        assert run("check-site", copy, "--checkpoint", kept)["new_key"] is True
    assert run("check-site", site, "--checkpoint", lost, status=1)["rule"] == "rewritten"
    run("erase", players[0], "--data", tmp_path / "new")
    assert not (site / "players" / players[0]).exists()


def test_a_forged_cut_or_damaged_site_fails(api, players, tmp_path):
    site, forged = tmp_path / "site", tmp_path / "forged"
    publish_night(api, "2026-03-05", *players)
    early, stolen = api.get("/checkpoint"), steal(api, tmp_path / "stolen")
    publish_night(api, "2026-03-12", *players)
    kept = api.get("/checkpoint")
    write(api, site)
    with speaking_to(api, stolen) as forger:
        write(forger, forged)
        assert check_site(forged, kept)["rule"] == "cut_short"
        for date in ("2026-03-12", "2026-03-19"):
            publish_night(forger, date, *players[::-1])
        write(forger, forged)
    assert record(forged, "head")["keys"] == record(site, "head")["keys"]
    assert (check_site(forged, early)["ok"], check_site(forged, kept)["rule"]) == (True, "rewritten")

    name = f"links-{record(site, 'head')['files'][0]}"
    spliced = [*record(site, name), record(forged, name)[-1]]
    (forged / f"record/{name}.js").write_text(f"cardnightRecord({json.dumps(spliced)});\n")
    assert check_site(forged, kept)["rule"] == "bad_proof"
    (forged / f"record/{name}.js").unlink()
    assert check_site(forged, kept)["rule"] == "damaged"
    assert (
        check_site(site, Api.for_new_club(api.installation, "other", api.app).get("/checkpoint"))["rule"] == "other_log"
    )
