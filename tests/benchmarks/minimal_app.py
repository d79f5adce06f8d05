"""The yardstick for HTTP: one Flask route that makes Cardnight's writes, with no sign-in, validation or log.

python -m tests.benchmarks.minimal_app PORT
"""

import sys
from dataclasses import replace

from flask import Flask, request

from service.cli.server import serve_factory
from service.cli.worker import served
from service.usecases.context import Idempotency, operator_of
from service.usecases.installation import Installation
from service.usecases.tables.recording import record_action
from tests.benchmarks.client import API
from tests.benchmarks.workload import CLUB


def create_app():
    app, club = Flask(__name__), operator_of(Installation.from_environment(), CLUB)
    app.get("/healthz")(lambda: "ok")

    @app.post(f"{API}/tables/<table_id>/actions")
    def record(table_id):
        once = Idempotency(request.headers["Idempotency-Key"], request.get_data())
        return record_action(replace(club, idempotency=once), table_id, request.get_json()), 201

    return served(app, club.installation.close)


if __name__ == "__main__":
    serve_factory("tests.benchmarks.minimal_app:create_app", "127.0.0.1", int(sys.argv[1]))
