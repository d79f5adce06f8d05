"""A verifier that we did not write judges what the API hands out."""

import json
import os
import subprocess
from base64 import b64encode
from pathlib import Path

from tests.support.databases import on_sqlite
from tests.support.needs import missing, program

GOPATH = Path("/usr/share/gocode")
OTHER_HASH = b64encode(bytes(32)).decode()


def verdicts(claims):
    if not (GOPATH / "src/golang.org/x/mod/sumdb").is_dir():
        missing("golang-golang-x-mod-dev")
    done = subprocess.run(
        [program("go"), "run", Path(__file__).with_name("sumdb_check.go")],
        input="\n".join(map(json.dumps, claims)),
        env=os.environ | {"GO111MODULE": "off", "GOPATH": str(GOPATH)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return [line == "ok" for line in done.stdout.splitlines()]


def altered(claim):
    origin, size, _, *signature = claim["checkpoint"].split("\n")
    yield claim | {"checkpoint": "\n".join([origin, size, OTHER_HASH, *signature])}
    yield claim | {"hashes": [*claim["hashes"], OTHER_HASH]}
    if claim["hashes"]:
        yield claim | {"hashes": [OTHER_HASH, *claim["hashes"][1:]]}
    if "record" in claim:
        yield claim | {"record": OTHER_HASH}
        yield claim | {"position": claim["position"] + 1}


@on_sqlite
def test_go_accepts_our_checkpoints_and_proofs_and_rejects_altered_ones(api):
    key, notes, claims = api.get("/key").decode(), {}, []
    for number in range(13):
        notes[api.size()] = api.get("/checkpoint").decode()
        api.players(f"Player {number}")
    events = api.items("/events")
    for size, note in notes.items():
        signed = {"key": key, "checkpoint": note}
        for position in range(size):
            event = {"position": position, "record": events[position]["record"]}
            claims.append(signed | event | api.get("/proofs/inclusion", position=position, size=size))
        for old in (old for old in notes if old <= size):
            claims.append(signed | {"earlier": notes[old]} | api.get("/proofs/consistency", to=size, **{"from": old}))
    wrong = [other for claim in claims for other in altered(claim)]
    assert verdicts(claims + wrong) == [True] * len(claims) + [False] * len(wrong)
