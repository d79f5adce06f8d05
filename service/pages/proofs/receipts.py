"""A receipt as a file."""

from io import BytesIO

from flask import Response, send_file

from service.pages import forms
from service.pages.visitor import current_club
from service.usecases.proofs.receipts import issue_receipt


def receipt_file(player: str) -> Response:
    """For the `table` or the `entry` that the form names."""
    club = current_club()
    issued = issue_receipt(club, player, forms.optional_text("table"), forms.optional_whole("entry"))
    name = f"{club.name}-receipt-{issued['position']}.txt"
    return send_file(BytesIO(issued["receipt"].encode()), "text/plain", as_attachment=True, download_name=name)
