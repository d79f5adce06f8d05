"""An export as a reply."""

from collections.abc import Callable
from contextlib import ExitStack
from io import SEEK_END
from tempfile import TemporaryFile
from typing import IO

from flask import Response, send_file

from service.usecases.context import Context
from service.usecases.files import exporting
from service.usecases.files.export import Selection


def export_file(context: Context, kind: str, selection: Selection, subject: str | None = None) -> Response:
    """Send an export as a download. The file is named for the club, and for its `subject` or else its kind."""

    def write(out: IO[bytes]) -> tuple[str, str]:
        made = exporting.export(context, kind, out, selection)
        return f"{context.club_name}-{subject or kind}{made.suffix}", made.media_type

    return download(write)


def download(write: Callable[[IO[bytes]], tuple[str, str]]) -> Response:
    """Send the file that a function writes. The function gives its name and its media type."""
    with ExitStack() as on_failure:
        out = on_failure.enter_context(TemporaryFile())
        name, media_type = write(out)
        on_failure.pop_all()
    size = out.seek(0, SEEK_END)
    out.seek(0)
    reply = send_file(out, media_type, as_attachment=True, download_name=name)
    reply.content_length = size  # so that a download that is cut short never passes for whole
    return reply
