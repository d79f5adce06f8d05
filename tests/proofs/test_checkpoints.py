import shutil
import sys
from base64 import b64decode
from dataclasses import replace

import pytest

from events.log.merkle_proofs import proves_consistency, proves_inclusion
from events.log.signatures import read_checkpoint, read_key
from events.refusal import Refusal
from service.usecases.callers import DIRECTOR
from service.usecases.context import command, operator_of, query
from service.usecases.proofs.backups import back_up_after_commit, last_backup
from service.usecases.proofs.checkpoints import checkpoint_covering, seal
from service.usecases.roster.roster import enrol
from tests.support.shif import played


@command(DIRECTOR)
def enrol_and_seal(club, log, fail=False):
    enrol(log, "Ann")
    issued = seal(club, log)
    back_up_after_commit(club, log)
    if fail:
        raise Refusal("late", "Refused after sealing.")
    return {"size": issued and issued.size}


@query(DIRECTOR)
def covering(_club, log, position):
    return checkpoint_covering(log, position)


def signed(api):
    checkpoint, key = read_checkpoint(api.get("/checkpoint").decode()), read_key(api.get("/key").decode())
    assert checkpoint.note.is_signed_by(key)
    return checkpoint, key


def hashes(api, kind, **query):
    return [b64decode(found) for found in api.get(f"/proofs/{kind}", **query)["hashes"]]


def test_proofs_lead_from_every_event_and_an_old_checkpoint_to_the_new(api):
    old, _ = signed(api)
    played(api)
    new, _ = signed(api)
    events = api.items("/events")
    assert new.size == len(events)
    for position, event in enumerate(events):
        proof = hashes(api, "inclusion", position=position, size=new.size)
        assert proves_inclusion(proof, b64decode(event["leaf"]), position, new.size, new.root)
    proof = hashes(api, "consistency", **{"from": old.size, "to": new.size})
    assert proves_consistency(proof, old.size, old.root, new.size, new.root)
    api.get("/proofs/inclusion", 422, position=new.size, size=new.size)
    api.get("/proofs/inclusion", 422, position=0, size=new.size + 1)
    api.get("/proofs/consistency", 422, **{"from": 3, "to": 2})


def test_only_a_committed_command_leaves_a_signature_and_a_backup(api):
    club = operator_of(api.installation, api.club)
    assert enrol_and_seal(replace(club, dry_run=True)) == {"size": None}
    with pytest.raises(Refusal):
        enrol_and_seal(club, fail=True)
    assert (api.items("/checkpoints"), last_backup(club)["taken"]) == ([], None)
    size = enrol_and_seal(club)["size"]
    assert read_checkpoint(covering(club, size - 1).note).size == api.size() == size
    assert covering(club, size) is None
    assert last_backup(club)["occasion"] == "close"


def test_rotation_keeps_the_origin_and_destroys_the_old_key(api):
    old, old_key = signed(api)
    rotated = api.post("/keys")
    new, new_key = signed(api)
    assert (new.origin, new_key.text) == (old.origin, rotated["key"])
    assert not new.note.is_signed_by(old_key)
    assert api.installation.keys.seed(old_key) is None
    assert [row["key"] for row in api.items("/keys")] == [old_key.text, new_key.text]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_keys_are_for_their_owner_alone(api):
    signed(api)
    folder = api.installation.folder / "keys"
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}


def test_a_lost_key_is_replaced_under_a_new_origin(api):
    old, _ = signed(api)
    shutil.rmtree(api.installation.folder / "keys")
    new, _ = signed(api)
    assert new.origin != old.origin
    assert api.items("/keys")[-1]["reason"] == "recovered"
