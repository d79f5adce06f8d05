"""The examiner's pack as a reply. Its pages are drawn by a printer, which the application supplies."""

from collections.abc import Mapping
from dataclasses import replace
from typing import IO, Protocol

from flask import Response, current_app

from events.wording import Translate
from service.hosting.downloads import download
from service.usecases.club.settings import show_settings
from service.usecases.context import Context
from service.usecases.years.examining import Pack, write_pack
from service.usecases.years.replies import Wanted

PRINTER = "printer"  # the extension that makes a printer for a language


class Printer(Protocol):
    def wording(self, currency: str | None, minor_digits: int, /) -> Translate: ...

    def pack_pages(self, pack: Pack, /) -> Mapping[str, str]: ...


def pack_file(context: Context, wanted: Wanted, language: str) -> Response:
    printer: Printer = current_app.extensions[PRINTER](language)
    settings = show_settings(context)
    worded = replace(
        context, translate=printer.wording(settings["currency"], settings["minor_digits"]), labels_names=True
    )

    def write(out: IO[bytes]) -> tuple[str, str]:
        accounts = write_pack(worded, out, wanted, printer.pack_pages)
        return f"{context.club_name}-accounts-{accounts['period']['last']}.zip", "application/zip"

    return download(write)
