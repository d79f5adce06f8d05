"""Harming a SQLite file's bytes as a failing disk does, and asking SQLite itself about the result."""

import sqlite3
from contextlib import closing

PAGE_BYTES = 4096


def flip_bit(path, at, bit=0):
    with path.open("r+b") as file:
        file.seek(at)
        [byte] = file.read(1)
        file.seek(at)
        file.write(bytes([byte ^ 1 << bit]))


def flip_within(path, tree, marker):
    """Flip a bit of `marker`, where it last stands in a table or an index that has one page."""
    [(page,)] = rows_in(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{tree}'")
    at = path.read_bytes().rindex(marker, (page - 1) * PAGE_BYTES, page * PAGE_BYTES)
    flip_bit(path, at + len(marker) - 1)


def rows_in(path, query):
    """The rows, or None if SQLite cannot read them."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            return connection.execute(query).fetchall()
    except (sqlite3.Error, UnicodeDecodeError):
        return None


def is_intact(path):
    return rows_in(path, "PRAGMA integrity_check") == [("ok",)]
