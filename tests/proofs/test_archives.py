import json
import random
from base64 import b64decode, b64encode

import pytest

from events.log.canonical import canonical_bytes
from events.log.merkle import Edge, leaf_hash
from events.log.signatures import base64, read_key, sign_checkpoint
from events.refusal import Refusal
from service.usecases.audit.auditing import rebuild
from service.usecases.context import operator_of
from service.usecases.installation import Installation
from service.usecases.proofs.archives import import_archive, is_archive, verify_archive
from tests.support.api import Api
from tests.support.processes import cardnight, cardnight_json, environment
from tests.support.proofs import checkpoint_of, errors, leaves, rewrite, saved
from tests.support.shif import played


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A club that handed out a checkpoint after one game, and then went on."""
    with Installation(tmp_path_factory.mktemp("source")) as installation:
        api = Api.for_new_club(installation)
        played(api)
        api.kept = api.get("/checkpoint")
        api.kept_size = api.size()
        api.players("Zoë")
        api.night("2026-03-21")
        yield api


@pytest.fixture
def archive(source, tmp_path):
    return saved(source, tmp_path / "club.cardnight", "/exports/archive")


def forged(source, archive, change):
    """What the key's holder can do: change the events, recompute every hash and sign the result."""
    header, *lines = map(json.loads, archive.read_bytes().splitlines())
    records = [canonical_bytes(event) for event in change([line["event"] for line in lines if "event" in line])]
    edge, key = Edge(), read_key(source.get("/key").decode())
    for record in records:
        edge.add(leaf_hash(record))
    note = sign_checkpoint(key.name, source.installation.keys.seed(key), edge.size, edge.root)
    rest = [line for line in lines if "text" in line and line["position"] < edge.size]
    rewrite(
        archive,
        [
            json.dumps(header | {"size": edge.size}, separators=(",", ":")).encode(),
            *(b'{"leaf":"%s","event":%s}' % (b64encode(leaf_hash(record)), record) for record in records),
            *(json.dumps(line).encode() for line in [*rest, {"checkpoint": note, "issued": "2026-03-21T22:00:00Z"}]),
        ],
    )
    return archive


def test_verify_needs_only_the_file_and_reproduces_standings_and_balances(source, archive, tmp_path):
    (tmp_path / "kept").write_bytes(source.kept)
    nowhere = environment(tmp_path / "absent")
    report = cardnight_json("verify", archive, "--checkpoint", tmp_path / "kept", env=nowhere)
    assert (report["ok"], report["events"]) == (True, source.size())
    for kind, route, wanted in (
        ("standings", "/standings", {"player", "place", "chips"}),
        ("balances", "/ledger/balances", {"account", "balance"}),
    ):
        ours = source.items(route)
        shared = (ours[0].keys() & report[kind][0].keys()) - {"name"}
        assert shared >= wanted
        assert [[row[name] for name in shared] for row in report[kind]] == [[row[n] for n in shared] for row in ours]
    assert report["standings"][0]["name"] == "Di"
    assert not (tmp_path / "absent").exists()


def test_an_archive_holds_names_and_no_secret(source, archive):
    text = archive.read_text(encoding="utf-8")
    seed = source.installation.keys.seed(read_key(source.get("/key").decode()))
    assert "Zoë" in text
    assert not any(secret in text for secret in (source.token, seed.hex(), base64(seed)))
    kinds = {next(iter(json.loads(line))) for line in text.splitlines()}
    assert kinds == {"cardnight_archive", "leaf", "text", "checkpoint", "end"}


def test_a_wholesale_rewrite_passes_alone_and_is_exposed_by_a_kept_checkpoint(source, archive):
    def backdate(events):
        next(event for event in events if event["type"] == "night.opened")["data"]["date"] = "2026-03-07"
        return events

    assert verify_archive(forged(source, archive, backdate))["ok"]
    assert errors(verify_archive(archive, source.kept)) == [("checkpoint", source.kept_size - 1)]


def test_a_cut_tail_passes_alone_and_is_exposed_by_a_kept_checkpoint(source, archive):
    cut = source.kept_size - 3
    assert verify_archive(forged(source, archive, lambda events: events[:cut]))["ok"]
    assert errors(verify_archive(archive, source.kept)) == [("checkpoint", cut)]


def test_a_signed_outcome_that_the_rules_do_not_give_fails(source, archive, installation):
    def cheat(events):
        paid = next(event for event in events if event["data"].get("outcome", {}).get("chips"))
        paid["data"]["outcome"]["chips"] = {who: -chips for who, chips in paid["data"]["outcome"]["chips"].items()}
        cheat.position = paid["position"]
        return events

    report = verify_archive(forged(source, archive, cheat))
    assert ("outcomes", cheat.position) in errors(report)
    with pytest.raises(Refusal, match=f"position {cheat.position}:"):
        import_archive(installation, archive, "moved")
    assert installation.club_ids() == {}


def test_a_receipt_for_a_result_that_never_was_fails(api, tmp_path):
    table = played(api)
    position = api.post(f"/players/{table.players[0]}/receipts", {"table": table.id})["position"]

    def flatter(events):
        events[position]["data"]["statement"]["place"] = 1
        return events

    archive = forged(api, saved(api, tmp_path / "archive", "/exports/archive"), flatter)
    assert errors(verify_archive(archive)) == [("receipts", position)]


def test_a_name_left_out_without_an_erasure_fails(source, archive):
    rewrite(archive, [line for line in archive.read_bytes().splitlines()[:-1] if "Zoë".encode() not in line])
    assert [position for _, position in errors(verify_archive(archive))] == [source.kept_size]


def test_the_import_command_makes_the_club_and_prints_its_token(source, archive, tmp_path):
    token = cardnight_json("import", archive, "--club", "moved", env=environment(tmp_path / "new"))["token"]
    with Installation(tmp_path / "new") as installation:
        assert leaves(Api(installation, "moved", token)) == leaves(source)


def test_recomputed_hashes_without_the_key_fail_the_archives_own_checkpoints(archive):
    lines = archive.read_bytes().splitlines()[:-1]
    event = json.loads(lines[4])["event"] | {"actor": "someone"}
    lines[4] = b'{"leaf":"%s","event":%s}' % (b64encode(leaf_hash(canonical_bytes(event))), canonical_bytes(event))
    rewrite(archive, lines)
    assert [check for check, _ in errors(verify_archive(archive))] == ["checkpoints"]


def test_foreign_and_altered_checkpoints_are_refused(source, archive):
    foreign = sign_checkpoint("example.org/log", bytes(32), 1, bytes(32)).encode()
    assert "another club" in verify_archive(archive, foreign)["findings"][-1]["message"]
    altered = source.kept.replace(b"\n%d\n" % source.kept_size, b"\n3\n")
    assert "altered" in verify_archive(archive, altered)["findings"][-1]["message"]
    with pytest.raises(Refusal, match="not a whole checkpoint"):
        verify_archive(archive, source.kept[:80])


def test_files_saved_on_windows_still_verify(source, archive):
    archive.write_bytes(b"\xef\xbb\xbf" + archive.read_bytes().replace(b"\n", b"\r\n"))
    assert is_archive(archive)
    assert verify_archive(archive, source.kept.decode().replace("\n", "\r\n").encode("utf-16"))["ok"]


@pytest.mark.parametrize(
    ("damage", "position"),
    [
        (lambda lines: [*lines[:8], lines[8][:90]], 7),
        (lambda lines: lines[:8] + lines[9:], 7),
        (lambda lines: [*lines[:8], lines[9], lines[8], *lines[10:]], 7),
        (lambda lines: [*lines[:8], lines[8].replace(b'"format":1', b'"format":1 '), *lines[9:]], 7),
    ],
    ids=["cut", "removed", "swapped", "altered"],
)
def test_damage_is_named_by_its_first_position_and_imports_nothing(archive, installation, damage, position):
    archive.write_bytes(b"\n".join(damage(archive.read_bytes().splitlines())))
    with pytest.raises(Refusal, match=rf"position {position}\b"):
        import_archive(installation, archive, "moved")
    assert installation.club_ids() == {}


def test_an_altered_name_is_traced_to_its_event(source, archive):
    archive.write_bytes(archive.read_bytes().replace("Zoë".encode(), b"Zed"))
    assert errors(verify_archive(archive)) == [("archive", source.kept_size)]


def test_no_changed_byte_or_cut_gets_in(archive, installation):
    whole, chance = archive.read_bytes(), random.Random(6)
    for trial in range(120):
        at = chance.randrange(len(whole) - 1)
        archive.write_bytes(whole[:at] + (bytes([whole[at] ^ 1]) + whole[at + 1 :] if trial % 3 else b""))
        with pytest.raises(Refusal):
            import_archive(installation, archive, "moved")
    assert installation.club_ids() == {}


def test_a_file_of_another_kind_is_unreadable(tmp_path):
    (tmp_path / "other").write_text('{"game": "bridge"}')
    assert not is_archive(tmp_path / "other")
    assert "not an archive" in cardnight("verify", tmp_path / "other", status=2).stderr


def test_an_import_keeps_positions_and_root_then_goes_on_under_a_new_origin(source, archive, installation, tmp_path):
    assert import_archive(installation, archive, "moved", dry_run=True)["token"] is None
    moved = Api(installation, "moved", import_archive(installation, archive, "moved")["token"])
    old = checkpoint_of(source)
    rebuild(operator_of(installation, "moved"))
    assert verify_archive(saved(moved, tmp_path / "again", "/exports/archive"))["root"] == base64(old.root)
    assert leaves(moved) == leaves(source)
    assert moved.items("/players") == source.items("/players")
    moved.send("GET", "/players", 401, headers=source.headers)

    played(moved)
    announced = json.loads(b64decode(moved.items("/events")[old.size]["record"]))
    assert announced["type"] == "key.announced"
    assert (announced["data"]["size"], announced["data"]["root"]) == (old.size, base64(old.root))
    assert checkpoint_of(moved).origin == announced["data"]["origin"] != old.origin
    assert len(moved.items("/keys")) == len(source.items("/keys")) + 1
    assert verify_archive(saved(moved, tmp_path / "later", "/exports/archive"), source.kept)["ok"]
    with pytest.raises(Refusal, match="already here"):
        import_archive(installation, archive, "twice")
