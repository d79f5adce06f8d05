"""Checking a copy of a site against a kept checkpoint, with no database, no network, and none of the site's scripts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import IO, NamedTuple, TypedDict
from zipfile import BadZipFile, ZipFile

import orjson

from events.log.merkle_proofs import proves_consistency
from events.log.signatures import Checkpoint, VerifierKey, from_base64, read_checkpoint, read_key
from events.refusal import Refusal, Unreadable
from events.wording import Sentence, say
from service.formats.proof_files import kept_checkpoint
from service.usecases.site.record import AFTER_JSON, BEFORE_JSON, HEAD_FILE, links_file

LARGEST_FILE_BYTES = 4_000_000

_Open = Callable[[str], IO[bytes]]


class CheckedSite(TypedDict):
    ok: bool
    rule: str | None  # why it failed
    message: str
    checkpoint: str | None  # the site's latest, which is worth keeping if all is well
    new_key: bool  # whether that is signed by another key than the kept one


class _Link(NamedTuple):
    checkpoint: Checkpoint
    note: str
    proof: list[bytes]


def check_site(copy: Path, kept_file: bytes) -> CheckedSite:
    """Check that the log behind a site, in a folder or a zip file, has only been added to since a checkpoint."""
    kept = kept_checkpoint(kept_file)
    with _opened(copy) as open_file:
        try:
            keys, published, links = _read_record(open_file)
        except (ValueError, TypeError, LookupError, AttributeError, FileNotFoundError, BadZipFile, Refusal):
            return _failed("damaged", say("The site's checkpoints are incomplete or damaged."))
    if fault := next(_faults(kept, keys, published, links), None):
        return _failed(*fault)
    latest, message = links[-1], say("History has only been added to since the checkpoint.").render()
    is_new = _signer(latest.checkpoint, keys) != _signer(kept, keys)
    return CheckedSite(ok=True, rule=None, message=message, checkpoint=latest.note, new_key=is_new)


def _faults(
    kept: Checkpoint, keys: Sequence[VerifierKey], published: str | None, links: Sequence[_Link]
) -> Iterator[tuple[str, Sentence]]:
    """Yield each reason why the site does not extend the kept checkpoint. A later change of key is not one."""
    if not any(key.name.rpartition("/")[0] == kept.origin.rpartition("/")[0] for key in keys):
        yield "other_log", say("The checkpoint is of another log: {origin}.", origin=kept.origin)
    if any(map(kept.note.names, keys)) and not _signer(kept, keys):
        yield "altered_checkpoint", say("The checkpoint has been altered: its signature does not match.")
    yield from _faults_within(keys, published, links)
    if not links or kept.size > links[-1].checkpoint.size:
        yield "cut_short", say("This copy of the site is older than the checkpoint, or the log has been cut short.")
    if not any((link.checkpoint.size, link.checkpoint.root) == (kept.size, kept.root) for link in links):
        yield "rewritten", say("History has been rewritten: the site's log does not include the checkpoint.")
    if not _signer(kept, keys):
        yield "unknown_key", say("The checkpoint is signed by a key that this log has never announced.")


def _faults_within(
    keys: Sequence[VerifierKey], published: str | None, links: Sequence[_Link]
) -> Iterator[tuple[str, Sentence]]:
    """Yield the faults of the site's own chain of checkpoints."""
    for link in links:
        if not _signer(link.checkpoint, keys):
            yield "bad_signature", say("The site's checkpoint of size {size} is not signed.", size=link.checkpoint.size)
    for (old, _, _), (new, _, proof) in pairwise(links):
        if not proves_consistency(proof, old.size, old.root, new.size, new.root):
            yield (
                "bad_proof",
                say("The site's checkpoint of size {size} does not extend the one before.", size=new.size),
            )
    if published and all(link.note != published for link in links):
        yield "damaged", say("The site's checkpoints are incomplete or damaged.")


def _signer(checkpoint: Checkpoint, keys: Sequence[VerifierKey]) -> VerifierKey | None:
    return next((key for key in keys if key.name == checkpoint.origin and checkpoint.note.is_signed_by(key)), None)


def _failed(rule: str, sentence: Sentence) -> CheckedSite:
    return CheckedSite(ok=False, rule=rule, message=sentence.render(), checkpoint=None, new_key=False)


def _read_record(open_file: _Open) -> tuple[list[VerifierKey], str | None, list[_Link]]:
    def json_in(name: str) -> str:
        with open_file(name) as file:
            return (
                file.read(LARGEST_FILE_BYTES).decode().strip().removeprefix(BEFORE_JSON).removesuffix(AFTER_JSON[:-1])
            )

    head = orjson.loads(json_in(HEAD_FILE))
    links = [
        _Link(read_checkpoint(link["checkpoint"]), link["checkpoint"], list(map(from_base64, link["proof"])))
        for size in sorted(set(map(int, head["files"])))
        for link in orjson.loads(json_in(links_file(size)))
    ]
    return list(map(read_key, head["keys"])), head["published"], links


@contextmanager
def _opened(copy: Path) -> Iterator[_Open]:
    no_site = Unreadable(
        "no_site", "{path} is not a results site. Give the folder with its index.html, or its zip file.", path=str(copy)
    )
    if copy.is_dir():
        if not any((copy / name).exists() for name in ("index.html", HEAD_FILE)):
            raise no_site
        yield lambda name: (copy / name).open("rb")
        return
    try:
        zipped = ZipFile(copy)
    except BadZipFile:
        raise no_site from None
    with zipped:
        yield zipped.open
