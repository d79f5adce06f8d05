"""Seeded single changes to the small club's database. The audit must report each as an error, and fail on none."""

from collections import Counter
from itertools import cycle
from random import Random

import sqlalchemy as sa

from service.storage.schema import PROJECTIONS, metadata
from service.usecases.audit.auditing import audit_club
from tests.support.tampering import drop_guards

CHANGES = {"sqlite": 1000, "postgresql": 120}


def one_byte(random, value):
    """Any other byte in bytes, and any other printable character in a text."""
    at = random.randrange(len(value) or 1)
    if isinstance(value, bytes):
        return value[:at] + bytes([value[at] ^ random.randint(1, 255)]) + value[at + 1 :]
    return (
        value[:at] + random.choice([chr(c) for c in range(32, 127) if chr(c) != value[at : at + 1]]) + value[at + 1 :]
    )


def changed(random, column, value):
    if value is None:
        return 1 if column.type.python_type is int else "{}"
    if column.nullable and random.random() < 0.3:
        return None
    return value + random.choice((-1000, -1, 1, 2, 2**40)) if isinstance(value, int) else one_byte(random, value)


def cell(*names):
    def change(random, table, rows):
        column, row = table.c[random.choice(names or table.c.keys())], random.choice(rows)
        row[column.name] = changed(random, column, row[column.name])
        return f"{column.name} of {row}"

    return change


def deleted(random, _table, rows):
    return f"deleted {rows.pop(random.randrange(len(rows)))}"


def swapped(random, table, rows):
    """Two rows trade keys. A table of one row stays as it is, and is passed over."""
    one, other = random.choice(rows), random.choice(rows)
    for key in table.primary_key.columns.keys():  # noqa: SIM118 (iterating gives columns)
        one[key], other[key] = other[key], one[key]
    return f"swapped {one} and {other}"


def plan():
    """Half the changes are to the log and what vouches for it, and half to the projections, each in turn."""
    log = [
        *[("events", cell("record"))] * 5,
        *[("events", change) for change in (cell("hashes"), cell(), deleted, swapped)],
        *[("texts", change) for change in (cell("text"), cell(), deleted, swapped)],
        ("checkpoints", cell("note", "note", "size")),
        ("heads", cell("size", "edge")),
    ]
    projections = [
        (rows.table.name, change) for change in (cell(), deleted, swapped, cell()) for rows in PROJECTIONS.values()
    ]
    for pair in zip(cycle(log), cycle(projections)):
        yield from pair


def contents(rows):
    return {tuple(row.items()) for row in rows}


def replace_rows(database, table, gone, new):
    with database.writing() as transaction:
        for row in map(dict, gone):
            transaction.core.execute(table.delete().filter_by(**{key.name: row[key.name] for key in table.primary_key}))
        for row in map(dict, new):
            transaction.core.execute(table.insert(), row)


def can_be_stored(table, rows):
    unique = [table.primary_key, *(index for index in table.indexes if index.unique)]
    return all(len({tuple(row[c.name] for c in key.columns) for row in rows}) == len(rows) for key in unique)


def errors_besides_the_guards(club):
    found = audit_club(club)["findings"]
    return [finding for finding in found if finding["severity"] == "error" and finding["check"] != "guards"]


def test_every_single_change_is_an_error(installation, small):
    database, random, made, missed = installation.database, Random(5), Counter(), []
    drop_guards(installation)
    with database.reading() as transaction:
        stored = {
            name: transaction.core.execute(sa.select(table).order_by(*table.primary_key)).mappings().all()
            for name, table in metadata.tables.items()
        }

    for name, change in plan():
        table, rows = metadata.tables[name], list(map(dict, stored[name]))
        what = f"{name}: {change(random, table, rows)}"
        before, after = contents(stored[name]), contents(rows)
        if before == after or not can_be_stored(table, rows):
            continue
        replace_rows(database, table, before - after, after - before)
        try:
            if not errors_besides_the_guards(small.club):
                missed.append(what)
        except Exception as failure:
            missed.append(f"{failure!r} on {what}")
        replace_rows(database, table, after - before, before - after)
        made[name] += 1
        if made.total() == CHANGES[database.dialect]:
            break

    assert not missed, "\n".join(missed)
    assert made.keys() >= {rows.table.name for rows in PROJECTIONS.values()}
    assert errors_besides_the_guards(small.club) == []
