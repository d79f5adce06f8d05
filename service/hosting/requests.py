"""What the API and the pages both need of a request."""

from flask import current_app, request

from service.usecases.installation import Installation

LARGEST_UPLOAD_MB = 32


def installation() -> Installation:
    found: Installation = current_app.extensions["cardnight"]
    return found


def client_address() -> str:
    return request.remote_addr or ""
