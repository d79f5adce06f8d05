"""Files that a page hands over."""

from contextlib import ExitStack
from io import BytesIO
from tempfile import TemporaryFile

from flask import Response, send_file

from service.pages import forms
from service.pages.visitor import current_club
from service.usecases.evidence.receipts import issue_receipt
from service.usecases.exports import exporting


def export_file(kind: str, selection: exporting.Selection) -> Response:
    club = current_club()
    with ExitStack() as on_failure:
        out = on_failure.enter_context(TemporaryFile())
        made = exporting.export(club, kind, out, selection)
        on_failure.pop_all()
    out.seek(0)
    return send_file(out, made.media_type, as_attachment=True, download_name=f"{club.name}-{kind}{made.suffix}")


def receipt_file(player: str) -> Response:
    """For the `table` or the `entry` that the form names."""
    club = current_club()
    issued = issue_receipt(club, player, forms.optional_text("table"), forms.optional_whole("entry"))
    name = f"{club.name}-receipt-{issued['position']}.txt"
    return send_file(BytesIO(issued["receipt"].encode()), "text/plain", as_attachment=True, download_name=name)
