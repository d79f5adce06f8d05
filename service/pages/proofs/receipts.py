"""A receipt as a file."""

from io import BytesIO

from flask import Response, send_file

from service.pages import forms
from service.pages.visitor import current_context
from service.usecases.proofs.receipts import issue_receipt


def receipt_file(player: str) -> Response:
    """Issue a receipt to download, for the `table` or the `entry` that the form names."""
    context = current_context()
    issued = issue_receipt(context, player, forms.optional_text("table"), forms.optional_whole("entry"))
    name = f"{context.club_name}-receipt-{issued['position']}.txt"
    return send_file(BytesIO(issued["receipt"].encode()), "text/plain", as_attachment=True, download_name=name)
