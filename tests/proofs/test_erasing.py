import pytest

from service.storage.schema import metadata
from service.usecases.access.tokens import issue_personal_link
from service.usecases.access.users import add_user
from service.usecases.audit.auditing import rebuild
from service.usecases.proofs.archives import verify_archive
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.processes import cardnight, cardnight_json
from tests.support.proofs import leaves, saved
from tests.support.shif import whole_game
from tests.support.tampering import sql, stored_bytes

TRACES = (b"Quillfeather", b"QUILLFEATHER", b"Marchbanks", b"hospital")


@pytest.fixture
def her(api):
    """One player has a former name, a duplicate, a note about them, and a mention in a note about another."""
    her = api.post("/players", {"name": "Zinnia Marchbanks"}, key="first")["id"]
    duplicate, *others = api.players("Z. Quillfeather", "Bob", "Cy", "Di", "Ed")
    api.post(f"/players/{her}/rename", {"name": "Zinnia Quillfeather"})
    api.post(f"/players/{duplicate}/merge", {"into": her})
    night = api.night(name="Spring cup")
    api.act(api.table(night, "shif-shof-shum", [her, *others], chips=3), *whole_game(her, *others))
    for player, reason in ((her, "Was in hospital"), (others[0], "For ZINNIA  QUILLFEATHER"), (others[1], "Late")):
        api.post(
            "/ledger/entries", {"night": night, "kind": "payment", "player": player, "amount": 5, "reason": reason}
        )
    return her


def everything_stored(installation):
    rows = stored_bytes(installation, *metadata.tables)
    return rows + b"".join(
        path.read_bytes() for path in installation.folder.glob("cardnight.db*") if "shm" not in path.name
    )


def figures(api):
    return api.balances(), api.balances("cash"), [(row["player"], row["place"]) for row in api.items("/standings")]


def test_the_name_goes_and_everything_else_holds(api, club, her, tmp_path):
    kept, before, earlier_leaves = api.get("/checkpoint"), figures(api), leaves(api)
    salts = [salt for (salt,) in sql(api.installation, "SELECT salt FROM texts WHERE text LIKE 'Z%'")]
    assert len(salts) == 3
    assert api.post(f"/players/{her}/erasure", status=200, preview="true")["erased"] == 5
    assert all(trace in everything_stored(api.installation) for trace in (*TRACES, *salts))

    assert api.post(f"/players/{her}/erasure") == {"erased": 5, "namesakes": 0, "scrubbed": True}
    archive = saved(api, tmp_path / "archive", "/exports/archive")
    left = everything_stored(api.installation) + archive.read_bytes() + api.get("/exports/records")
    in_an_archive = [salt.hex().encode() for salt in salts]
    assert [trace for trace in (*TRACES, *salts, *in_an_archive) if trace in left] == []
    assert {"Late", "Spring cup", "Bob"} <= {text for (text,) in sql(api.installation, "SELECT text FROM texts")}
    assert sql(api.installation, "SELECT fingerprint FROM retries") == [(None,)]
    assert api.post("/players", {"name": "Zinnia Marchbanks"}, key="first")["id"] == her

    rebuild(club)
    assert (figures(api), leaves(api)[: len(earlier_leaves)]) == (before, earlier_leaves)
    assert api.get("/audit")["ok"]
    assert verify_archive(archive, kept)["ok"]
    assert api.post(f"/players/{her}/erasure")["erased"] == 0


def test_a_namesake_and_a_longer_word_are_spared(api):
    ann, _ = api.players("Ann", "Ann Lee")
    api.night(name="Annual cup")
    assert api.post(f"/players/{ann}/erasure") == {"erased": 1, "namesakes": 1, "scrubbed": True}
    assert {text for (text,) in sql(api.installation, "SELECT text FROM texts")} == {"Ann Lee", "Annual cup"}


def test_their_account_and_link_go_but_never_the_last_admin(api, club, her):
    add_user(club, "zq-login", "a long enough password", ["admin"], her)
    as_her = api.with_token(issue_personal_link(club, her))
    as_her.post(f"/players/{her}/erasure", status=403)
    assert api.post(f"/players/{her}/erasure", status=422)["rule"] == "last_admin"
    add_user(club, "bob", "another long password", ["admin"])
    api.post(f"/players/{her}/erasure")
    as_her.get("/checkpoint", 401)
    assert b"zq-login" not in everything_stored(api.installation)
    assert api.get("/audit")["ok"]


@on_sqlite
def test_the_command_scrubs_a_file_that_another_process_has_open(api, her):
    api.players(*(f"Player {number} " + "x" * 150 for number in range(60)))
    assert cardnight_json("erase", her, "--club", api.club)["scrubbed"]
    assert b"Quillfeather" not in everything_stored(api.installation)


@on_sqlite
def test_the_preview_for_a_merged_duplicate_names_the_survivor(api):
    duplicate, kept = api.players("A. Lee", "Ann Lee")
    api.post(f"/players/{duplicate}/merge", {"into": kept})

    preview = api.post(f"/players/{duplicate}/erasure", status=200, preview="true")

    assert preview["players"] == [{"id": kept, "name": "Ann Lee"}, {"id": duplicate, "name": "A. Lee"}]
    assert [warning["rule"] for warning in preview["warnings"]] == ["erases_survivor"]
    page = Reader(api).read(f"/roster/{duplicate}/erase")
    assert "A. Lee and Ann Lee were merged and count as one person, so all of them are erased." in page
    assert "so Ann Lee is erased too" in Reader(api).send(f"/roster/{duplicate}/erase", 422, understood="yes")
    assert "all of them go: Ann Lee, A. Lee." in cardnight("erase", duplicate, "--dry-run").stdout
