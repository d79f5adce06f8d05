"""The examiner's pack as a reply. Its pages are drawn by a printer, which the application supplies."""

from typing import IO

from flask import Response, current_app

from service.hosting.downloads import download
from service.usecases.context import Context
from service.usecases.years.examining import Printer, write_pack
from service.usecases.years.replies import Wanted

PRINTER = "printer"  # the extension that makes a printer for a language


def pack_file(context: Context, wanted: Wanted, language: str) -> Response:
    printer: Printer = current_app.extensions[PRINTER](language)

    def write(out: IO[bytes]) -> tuple[str, str]:
        accounts = write_pack(context, out, wanted, printer)
        return f"{context.club_name}-accounts-{accounts['period']['last']}.zip", "application/zip"

    return download(write)
