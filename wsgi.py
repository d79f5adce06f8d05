"""For any WSGI server, as in `gunicorn wsgi:app`. The settings are in docs/deployment.md."""

import atexit

from service.app import app_from_environment

app = application = app_from_environment()
atexit.register(app.extensions["cardnight"].close)
