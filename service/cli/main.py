"""The entry point, and the one place where a failure becomes a message and an exit status."""

import io
import os
import sys

import click

from events.refusal import Refusal
from service.cli.commands import access, audit, backup, bank, export, files, init, movement, proofs, replay, serve, site
from service.cli.options import data_option
from service.cli.output import complain, print_line
from service.failures import full_disk

COMMANDS = (
    access.reset_password,
    access.token,
    audit.audit,
    audit.rebuild,
    backup.backup,
    backup.spare_copy,
    backup.restore,
    backup.erase,
    bank.read_statement,
    export.export,
    files.check,
    files.rank,
    files.import_,
    init.init,
    movement.movement,
    proofs.checkpoint,
    proofs.rotate_key,
    proofs.receipt,
    proofs.check_receipt,
    proofs.verify,
    replay.replay,
    serve.serve,
    serve.demo,
    site.site_folder,
    site.check_site,
)


@click.group(commands=COMMANDS, epilog="Try: cardnight demo")
@click.version_option(package_name="cardnight")
@data_option
def cardnight() -> None:
    """The record a card club can trust."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise get a code page that lacks suits and most names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        cardnight(prog_name="cardnight")
    except Refusal as refusal:
        sys.exit(complain(refusal))
    except OSError as error:
        if no_room := full_disk(error):
            sys.exit(complain(no_room))
        print_line(f"cardnight: {os.fsdecode(error.filename or 'error')}: {error.strerror}", err=True)
        sys.exit(2)
