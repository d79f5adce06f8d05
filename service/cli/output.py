"""Data goes to stdout; complaints and progress go to stderr."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import click
import orjson

from events.refusal import Refusal, Unavailable, Unreadable

REFUSED, UNREADABLE = 1, 2
# A name, a reason or a file's text must not be able to move the cursor, recolour the terminal or reorder a line.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f]")


def print_json(value: object) -> None:
    """Print one line of JSON. It escapes whatever a terminal would obey, so a program reads the same value."""
    sys.stdout.write(_UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", orjson.dumps(value).decode()) + "\n")


def print_line(text: str = "", *, err: bool = False) -> None:
    click.echo(_shown(text), err=err)


def one_line(text: str) -> str:
    """Join the lines of a reason, so that none can pass for a line of the output itself."""
    return " / ".join(text.splitlines())


def _shown(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


def print_token(token: str) -> None:
    print_line(f"Keep this token safe. It is shown only once:\n\n  {token}")


def complain(refusal: Refusal, subject: object = "cardnight") -> int:
    """Print a refusal on stderr, and return the exit status that goes with it."""
    print_line(f"{subject}: {refusal}", err=True)
    return UNREADABLE if isinstance(refusal, Unreadable | Unavailable) else REFUSED


def signed(amounts: Mapping[str, int], names: Mapping[str, str]) -> str:
    return ", ".join(f"{names.get(player, player)} {amount:+}" for player, amount in amounts.items() if amount)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], object]]:
    """Show a bar on stderr if that is a terminal. Gives the function that moves it."""
    if not sys.stderr.isatty():
        yield lambda _done, _total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(_shown(label)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
