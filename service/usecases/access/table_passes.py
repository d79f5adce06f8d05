"""A physical table's PIN and QR code, which let any phone record the games at it until the night closes."""

import secrets
from typing import TypedDict

from events.access.events import ACCESS_GRANTED, AccessGranted
from events.access.projections import TABLE
from events.duplicate.evening import table_key
from events.log.event_type import NoData
from events.nights.nights import must_be_open
from events.nights.physical_tables import physical_table_of
from events.nights.projections import PhysicalTable
from events.refusal import NotFound, Refusal
from events.tables.projections import TableRow
from events.tables.table import unknown_table
from service.storage.append import Write
from service.storage.credentials import Credential, TablePass
from service.storage.read import Read
from service.usecases.access.authentication import TOKEN_PREFIX, digest_of, drop_credentials, is_live
from service.usecases.callers import DIRECTOR, SCORER
from service.usecases.context import Context, command, query

PIN_DIGITS = 6
MOST_AHEAD = 40
_SECRET_BYTES = 16  # short, so that a phone reads the QR code in poor light


class ShownPass(TypedDict):
    table: str
    pin: str
    secret: str


class PassAhead(TypedDict):
    physical_number: int
    pin: str
    secret: str


def table_pass(context: Context, table_id: str) -> ShownPass:
    """Return a table's PIN and QR secret. They are made when first asked for, and stay the same from then on."""
    if found := _live_pass(context, table_id):
        return found
    _issue(context, table_id, again=False)
    return _issued_pass(context, table_id)


def reissue_table_pass(context: Context, table_id: str) -> ShownPass:
    """Void a table's PIN and QR code, and sign out the phones that used them."""
    _issue(context, table_id, again=True)
    return _issued_pass(context, table_id)


def passes_ahead(context: Context, night_id: str, count: int) -> list[PassAhead]:
    """Reserve passes for the night's next table numbers, so that cards can be printed before anyone is seated."""
    if not 1 <= count <= MOST_AHEAD:
        raise Refusal("malformed", "Cards can be made for 1 to {most} tables at a time.", most=MOST_AHEAD)
    first = _tables_in_use(context, night_id) + 1
    numbers = range(first, first + count)
    _reserve(context, night_id, numbers)
    return [_numbered(number, one) for number in numbers if (one := _live_pass(context, _stand_in(night_id, number)))]


def take_up_pass(log: Write, table_id: str) -> None:
    """Give a newly opened table the pass that was reserved for its physical number, if there is one."""
    if physical := physical_table_of(log, table_id):
        _take_up(log, _stand_in(physical.night, physical.number), _first_game(log, table_id))


def movement_passes(context: Context, night_id: str, tables: int, replaced: int | None = None) -> list[PassAhead]:
    """Return the pass of each table of a duplicate movement. That of table `replaced` is made anew."""
    _issue_for_movement(context, night_id, tables, replaced)
    return [_numbered(number, _issued_pass(context, table_key(night_id, number))) for number in range(1, tables + 1)]


def take_up_for_movement(log: Write, night_id: str, tables: int) -> None:
    """Make the cards that were printed ahead serve a movement's tables."""
    for number in range(1, tables + 1):
        if log.get(TablePass, table_key(night_id, number)) is None:
            _take_up(log, _stand_in(night_id, number), table_key(night_id, number))


def _numbered(number: int, shown: ShownPass) -> PassAhead:
    return {"physical_number": number, "pin": shown["pin"], "secret": shown["secret"]}


def _stored_pass(log: Read, table_id: str) -> TablePass | None:
    """Get the pass that is stored under an id, unless its night has closed since it was issued."""
    found = log.get(TablePass, table_id)
    return found if found and is_live(log, found) else None


def _take_up(log: Write, stand_in: str, table_id: str) -> None:
    if reserved := _stored_pass(log, stand_in):
        drop_credentials(log, stand_in)
        log.delete(TablePass, stand_in)
        _grant(log, table_id, reserved.night, reserved.pin, reserved.secret)


@command(DIRECTOR)
def _issue_for_movement(_context: Context, log: Write, night_id: str, tables: int, replaced: int | None) -> NoData:
    must_be_open(log, night_id)
    for number in range(1, tables + 1):
        if number == replaced or not _stored_pass(log, table_key(night_id, number)):
            _grant(log, table_key(night_id, number), night_id, _free_pin(log), _new_secret())
    return NoData()


def pass_with_pin(log: Read, pin: str) -> TablePass | None:
    return next((found for found in log.find(TablePass, pin=pin) if is_live(log, found)), None)


@query(DIRECTOR)
def _live_pass(_context: Context, log: Read, table_id: str) -> ShownPass | None:
    found = _stored_pass(log, _first_game(log, table_id))
    return {"table": table_id, "pin": found.pin, "secret": found.secret} if found else None


def _issued_pass(context: Context, table_id: str) -> ShownPass:
    found = _live_pass(context, table_id)
    if found is None:
        raise NotFound("night_over", "This table's night has closed, and its PIN and QR code with it.")
    return found


@command(DIRECTOR)
def _issue(_context: Context, log: Write, table_id: str, again: bool) -> NoData:
    table = log.get(TableRow, table_id)
    if table is None:
        raise unknown_table(table_id)
    must_be_open(log, table.night)
    first = _first_game(log, table_id)
    if again or not _stored_pass(log, first):
        _grant(log, first, table.night, _free_pin(log), _new_secret())
    return NoData()


def _first_game(log: Read, table_id: str) -> str:
    """Find the game under whose id a physical table's pass is stored."""
    physical = physical_table_of(log, table_id)
    return physical.games[0] if physical else table_id


def _grant(log: Write, table_id: str, night_id: str, pin: str, secret: str) -> None:
    # Every phone at a table is one actor, so an entry that is sent again after signing in again is stored once.
    actor = f"s{table_id}"
    drop_credentials(log, actor)
    event = log.append(actor, ACCESS_GRANTED, AccessGranted(kind=TABLE, roles=[SCORER], table=table_id))
    log.put(TablePass(table_id, night_id, pin, secret, event.position))
    log.put(Credential(digest_of(secret), actor, [SCORER], None, table_id, TABLE, log.now))


@command(DIRECTOR)
def _reserve(_context: Context, log: Write, night_id: str, numbers: range) -> NoData:
    """Make a pass for each table number that lacks one. It has no role, and is stored under a stand-in table id."""
    must_be_open(log, night_id)
    for stand_in in (_stand_in(night_id, number) for number in numbers):
        if not _stored_pass(log, stand_in):
            drop_credentials(log, stand_in)
            secret = _new_secret()
            log.put(TablePass(stand_in, night_id, _free_pin(log), secret, log.size))
            log.put(Credential(digest_of(secret), stand_in, [], None, stand_in, TABLE, log.now))
    return NoData()


@query(DIRECTOR)
def _tables_in_use(_context: Context, log: Read, night_id: str) -> int:
    return len(log.find(PhysicalTable, night=night_id))


def _stand_in(night_id: str, number: int) -> str:
    """Make the id under which a pass is stored until the table with its number opens."""
    return f"{night_id}/{number}"


def _new_secret() -> str:
    return TOKEN_PREFIX + secrets.token_urlsafe(_SECRET_BYTES)


def _free_pin(log: Read) -> str:
    while True:
        pin = f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"
        if pass_with_pin(log, pin) is None:
            return pin
