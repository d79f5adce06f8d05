"""The results site as a reply. Its pages are drawn by a function that the application supplies."""

from typing import IO

from flask import Response, current_app

from service.hosting.downloads import download
from service.usecases.context import Context
from service.usecases.site.writing import zip_site

DRAW_SITE = "draw_site"  # the extension that holds that function


def site_file(context: Context, language: str) -> Response:
    def write(out: IO[bytes]) -> tuple[str, str]:
        zip_site(context, out, current_app.extensions[DRAW_SITE], language)
        return f"{context.club_name}-site.zip", "application/zip"

    return download(write)
