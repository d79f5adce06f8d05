"""A folder that holds a results site. It is written in parts, and a list in the folder says which files are ours."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypedDict

import orjson

from events.refusal import Refusal
from service.storage.private_files import PARTIAL

LIST = ".cardnight-site.json"
JOURNAL = ".cardnight-site.journal"  # the files touched since the list was saved, in case the writing is cut short
FRONT_PAGE = "index.html"
# The list may have been edited, and nothing in it may lead out of the folder.
_OWN_PATH = re.compile(r"([\w-]+/)*[\w-]+\.[a-z]+", re.ASCII)

Files = Iterable[tuple[str, str]]  # each one's path within the site, and its text


class Part(NamedTuple):
    stamp: str  # a digest of all that it was drawn from
    sizes: dict[str, int]  # of its files, by path


class SiteChanges(TypedDict):
    files: int
    written: int
    removed: int


class SiteFolder:
    """One update of a site. Give it every part, and then call `finish`."""

    def __init__(self, folder: Path, club_id: str, language: str | None = None) -> None:
        """Without a language, the site keeps the one that it has."""
        self._folder, self._club = folder, club_id
        self.language, self._before = self._read_list()
        self.language = language or self.language
        self._after: dict[str, Part] = {}
        self._in_doubt = self._read_journal()
        self._ours = self._in_doubt.union(*(part.sizes for part in self._before.values()))
        self._written = 0
        self._must_be_free(FRONT_PAGE)

    def part(self, name: str, stamp: str, draw: Callable[[], Files]) -> bool:
        """Draw a part, unless its stamp and its files are as they were. Tell whether it has any file."""
        part = self._before.get(name)
        if not (part and part.stamp == stamp and all(map(self._is_intact, part.sizes.items()))):
            part = Part(stamp, {path: self._write(path, text.encode()) for path, text in draw()})
        self._after[name] = part
        return bool(part.sizes)

    def finish(self) -> SiteChanges:
        """Remove those of our files that no part has any more, and save the list."""
        kept = {path for part in self._after.values() for path in part.sizes}
        for path in sorted(unwanted := self._ours - kept):
            self._remove(path)
        if self._after != self._before:
            parts = {name: tuple(part) for name, part in self._after.items()}
            _replace(self._folder / LIST, orjson.dumps({"club": self._club, "language": self.language, "parts": parts}))
        (self._folder / JOURNAL).unlink(missing_ok=True)
        return {"files": len(kept), "written": self._written, "removed": len(unwanted)}

    def _is_intact(self, listed: tuple[str, int]) -> bool:
        path, size = listed
        try:
            return path not in self._in_doubt and (self._folder / path).stat().st_size == size
        except FileNotFoundError:
            return False

    def _write(self, path: str, content: bytes) -> int:
        assert _OWN_PATH.fullmatch(path), path
        file = self._folder / path
        if not (file.is_file() and file.read_bytes() == content):
            self._must_be_free(path)
            with (self._folder / JOURNAL).open("a", encoding="ascii") as journal:
                journal.write(f"{path}\n")
            file.parent.mkdir(parents=True, exist_ok=True)
            _replace(file, content)
            self._written += 1
        return len(content)

    def _remove(self, path: str) -> None:
        for name in (path, path + PARTIAL):
            (self._folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # a folder with anything else in it stays
            for parent in Path(path).parents[:-1]:
                (self._folder / parent).rmdir()

    def _must_be_free(self, path: str) -> None:
        if path not in self._ours and (self._folder / path).exists():
            raise Refusal(
                "not_our_file",
                "The folder has a file {file} that Cardnight did not write. Move it, or choose an empty folder.",
                file=path,
            ).adding(field="folder")

    def _read_list(self) -> tuple[str, dict[str, Part]]:
        try:
            listed = orjson.loads((self._folder / LIST).read_bytes())
            club, language = listed["club"], str(listed["language"])
            parts = {name: Part(stamp, dict(sizes)) for name, (stamp, sizes) in listed["parts"].items()}
            if not all(_OWN_PATH.fullmatch(path) for part in parts.values() for path in part.sizes):
                raise ValueError("A path leads elsewhere.")
        except FileNotFoundError:
            return "en", {}
        except (ValueError, TypeError, LookupError, AttributeError):
            raise Refusal(
                "damaged_site", "The site's list of files, {file}, is damaged. Choose an empty folder.", file=LIST
            ).adding(field="folder") from None
        if club != self._club:
            raise Refusal("other_site", "This folder holds the site of another club.").adding(field="folder")
        return language, parts

    def _read_journal(self) -> set[str]:
        try:
            return set(filter(_OWN_PATH.fullmatch, (self._folder / JOURNAL).read_text("latin-1").split()))
        except FileNotFoundError:
            return set()


def _replace(file: Path, content: bytes) -> None:
    """Write a file whole or not at all. Unlike the club's own files, it must be readable by a web server."""
    partial = file.with_name(file.name + PARTIAL)
    partial.write_bytes(content)
    partial.replace(file)
