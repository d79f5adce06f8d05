"""An export as a reply."""

from contextlib import ExitStack
from io import SEEK_END
from tempfile import TemporaryFile

from flask import Response, send_file

from service.usecases.context import Context
from service.usecases.files import exporting
from service.usecases.files.export import Selection


def export_file(context: Context, kind: str, selection: Selection, subject: str | None = None) -> Response:
    """Send an export as a download. The file is named for the club, and for its `subject` or else its kind."""
    with ExitStack() as on_failure:
        out = on_failure.enter_context(TemporaryFile())
        made = exporting.export(context, kind, out, selection)
        on_failure.pop_all()
    size = out.seek(0, SEEK_END)
    out.seek(0)
    name = f"{context.club_name}-{subject or kind}{made.suffix}"
    reply = send_file(out, made.media_type, as_attachment=True, download_name=name)
    reply.content_length = size  # so that a download that is cut short never passes for whole
    return reply
