"""Simulated duplicate games, and a club's export of them."""

import io
import json
from random import Random

from service.simulation import bridge
from service.usecases.files.export import Selection
from service.usecases.files.exporting import export
from service.usecases.files.importing import import_file

NAMES = ["North Player", "East Player", "South Player", "West Player"]


def simulated_records(seed, tables, hands):
    random = Random(seed)
    return [bridge.simulate(random, NAMES, hands) for _ in range(tables)]


def import_records(club, records):
    return import_file(club, "\n".join(map(json.dumps, records)).encode())


def exported(club):
    out = io.BytesIO()
    export(club, "pbn", out, Selection())
    return out.getvalue()
