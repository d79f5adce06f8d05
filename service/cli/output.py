"""Data goes to stdout; complaints and progress go to stderr."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import click
import orjson

from events.refusal import Refusal, Unavailable, Unreadable

REFUSED, UNREADABLE = 1, 2
# A name from a file must not be able to move the cursor or recolour the terminal.
_CONTROLS = {code: "\ufffd" for code in (*range(0x20), *range(0x7F, 0xA0)) if code != ord("\n")}


def print_json(value: object) -> None:
    sys.stdout.write(orjson.dumps(value).decode() + "\n")


def print_line(text: str = "") -> None:
    click.echo(text.translate(_CONTROLS))


def print_token(token: str) -> None:
    print_line(f"Keep this token safe. It is shown only once:\n\n  {token}")


def complain(refusal: Refusal, subject: object = "cardnight") -> int:
    """Print a refusal on stderr, and return the exit status that goes with it."""
    click.echo(f"{subject}: {refusal}".translate(_CONTROLS), err=True)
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
        task = bar.add_task(escape(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
