"""Double-dummy analysis in the background.

A board can take seconds, and the library is large and not safe for threads, so it runs in a process of its own.
Answers follow from the cards alone. They are kept as files, outside the log, and may be deleted at any time.
"""

import logging
import sys
from collections import OrderedDict
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Lock, Thread
from typing import Generic, NamedTuple, TypeVar, cast

import orjson

import service
from events.duplicate.deals import BoardAnswer, BoardQuestion, PlayAnswer, PlayQuestion

READY, WORKING, FAILED, NOT_INSTALLED = STATES = ("ready", "working", "failed", "not_installed")

LIBRARY = "endplay"

_COMMAND = (sys.executable, "-m", "service.usecases.duplicate.double_dummy")
_Answer = TypeVar("_Answer", covariant=True)

logger = logging.getLogger("cardnight")


class Solved(NamedTuple, Generic[_Answer]):
    state: str
    answer: _Answer | None = None


def is_installed() -> bool:
    return find_spec(LIBRARY) is not None


class Solver:
    """Gives an answer if it has one, and otherwise has it worked out for the next time that it is asked."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, Lock()
        self._waiting: OrderedDict[bytes, None] = OrderedDict()
        self._failed: set[bytes] = set()
        self._thread: Thread | None = None
        self._process: Popen[bytes] | None = None

    def board(self, question: BoardQuestion) -> Solved[BoardAnswer]:
        return cast("Solved[BoardAnswer]", self._ask(orjson.dumps(question), is_urgent=False))

    def known_board(self, question: BoardQuestion) -> BoardAnswer | None:
        """Give an answer only if it has been worked out already, and start no work."""
        with suppress(OSError, orjson.JSONDecodeError):
            return cast("BoardAnswer", orjson.loads(self._file(orjson.dumps(question)).read_bytes()))
        return None

    def play(self, question: PlayQuestion) -> Solved[PlayAnswer]:
        """Ask about a moment of play. A table is waiting for its ruling, so this goes before any board."""
        return cast("Solved[PlayAnswer]", self._ask(orjson.dumps(question), is_urgent=True))

    def wait(self) -> None:
        """Wait until everything that was asked has been worked out."""
        if thread := self._thread:
            thread.join()

    def stop(self) -> None:
        with self._lock:
            self._waiting.clear()
            if self._process:
                self._process.kill()
        self.wait()

    def _ask(self, question: bytes, *, is_urgent: bool) -> Solved[object]:
        with self._lock:
            with suppress(OSError, orjson.JSONDecodeError):
                return Solved(READY, orjson.loads(self._file(question).read_bytes()))
            if question in self._failed:
                return Solved(FAILED)
            if not (self._thread or is_installed()):
                return Solved(NOT_INSTALLED)
            self._waiting[question] = None
            if is_urgent:
                self._waiting.move_to_end(question, last=False)
            if self._thread is None:
                self._thread = Thread(target=self._work, name="double dummy", daemon=True)
                self._thread.start()
        return Solved(WORKING)

    def _work(self) -> None:
        while question := self._next():
            try:
                self._answer(question)
            except OSError as error:
                with self._lock:
                    self._end_process()
                    if question in self._waiting:
                        logger.error("The double-dummy analysis failed: %s", error)
                        self._failed.add(question)
            with self._lock:
                self._waiting.pop(question, None)

    def _next(self) -> bytes | None:
        with self._lock:
            question = next(iter(self._waiting), None)
            if question is None:
                self._end_process()
                self._thread = None
            return question

    def _answer(self, question: bytes) -> None:
        with self._lock:
            # Its complaints are dropped, since they could quote a card.
            process = self._process = self._process or Popen(
                _COMMAND, cwd=Path(service.__file__).parents[1], stdin=PIPE, stdout=PIPE, stderr=DEVNULL, bufsize=0
            )
        assert process.stdin
        assert process.stdout
        process.stdin.write(question + b"\n")
        if not (answer := process.stdout.readline()).rstrip().endswith(b"}"):
            raise ChildProcessError("Its process gave no answer.")
        self._folder.mkdir(exist_ok=True)
        # A file that is read half written is not JSON, and so counts as missing.
        self._file(question).write_bytes(answer)

    def _end_process(self) -> None:
        if self._process:
            with self._process as process:
                process.kill()
        self._process = None

    def _file(self, question: bytes) -> Path:
        return self._folder / f"{sha256(question).hexdigest()}.json"
