"""Archives and checkpoints as files, and a second installation to take them to."""

import json
from hashlib import sha256

from events.log.signatures import read_checkpoint


def saved(api, path, route):
    path.write_bytes(api.get(route))
    return path


def checkpoint_of(api):
    return read_checkpoint(api.get("/checkpoint").decode())


def leaves(api):
    return [event["leaf"] for event in api.items("/events", limit=1000)]


def errors(report):
    return [(found["check"], found["position"]) for found in report["findings"] if found["severity"] == "error"]


def rewrite(path, lines):
    """Save lines as an archive whose closing digest is right."""
    body = b"".join(line + b"\n" for line in lines)
    path.write_bytes(body + json.dumps({"end": sha256(body).hexdigest()}, separators=(",", ":")).encode() + b"\n")
