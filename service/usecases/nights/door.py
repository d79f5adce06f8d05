"""The door: who has come, what they paid, and who has left."""

from collections import Counter
from typing import TypedDict

from events.books.accounts import checked_funds
from events.books.entries import balance_of
from events.books.projections import CASH, CHIPS, owner, player_account
from events.duplicate.projections import DuplicateNight
from events.games.fields import Choice, Shape
from events.nights.events import CHECK_IN_UNDONE, PLAYER_LEFT, TERMS_SET, OnePlayer, TermsSet
from events.nights.nights import companies, find_night, find_open_night, visit_of, visits
from events.nights.projections import FEE_TERMS, OWES, PAID, Attendance, Night
from events.refusal import Refusal
from events.roster.events import STATUS_CHANGED, StatusChanged
from events.roster.merging import must_be_on_roster
from events.roster.players import current_id, current_player, find_player, merged_ids
from events.roster.projections import GUEST, MEMBER, PLACEHOLDER, Player
from events.texts import name_key
from events.wording import say
from service.storage.append import Write
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.books.charging import book_fee, take_back_fee
from service.usecases.books.fees import FeeState, NightFees
from service.usecases.books.ledger import merged_balances
from service.usecases.callers import DIRECTOR, STAFF, TREASURER
from service.usecases.club.settings import time_of
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.nights.attendance import mark_present
from service.usecases.nights.guests import was_restated
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended
from service.usecases.roster.names import PlayerNames, shown_names
from service.usecases.roster.roster import enrol
from service.usecases.tables.presence import playing_at

RECENT_NIGHTS = 10
_FEE = Shape(optional={"fee": Choice(*FEE_TERMS)})


class CheckedIn(WarnedAppended):
    player: str


class CheckedOut(Appended):
    table: str | None


class AtTheDoor(TypedDict):
    player: str
    name: str
    guest: bool
    presence: str  # absent, present or left
    fee: str | None
    fee_owed: int
    fee_account: str | None


class DoorLine(AtTheDoor):
    recent_nights: int
    credit: int  # as much of it as would go to the entry fee, since the door may not read the books


class CheckIn(AtTheDoor):
    arrived: str
    left: str | None
    table: str | None


@command(DIRECTOR, TREASURER)
def check_in(
    context: Context,
    log: Write,
    night_id: str,
    player: str | None = None,
    name: str | None = None,
    fee: str | None = None,
    account: str | None = None,
    use_credit: bool = False,
) -> CheckedIn:
    """Let in a player, or a new guest by name. Someone who comes back pays nothing more.

    A fee that is paid goes to `account`. With `use_credit`, only what their credit does not cover is taken.
    """
    night = find_open_night(log, night_id)
    _check_terms(fee, account, use_credit)
    if (player is None) == (name is None):
        raise Refusal("player_or_name", "Give either a `player` or a new guest's `name`.").adding(field="player")
    player = must_be_on_roster(current_player(log, player if player is not None else enrol(log, name, GUEST))).id
    earlier = visit_of(log, night.id, player)
    booked = NightFees(log, night.id).state(player).term
    recorded_fee = earlier.fee if earlier and booked else None
    if earlier and earlier.left_at is None and (recorded_fee or fee is None):
        raise Refusal("checked_in", "{player} is checked in already.", player=player)
    if recorded_fee and fee not in (None, recorded_fee, booked):
        raise Refusal("fee_recorded", "The fee of {player} is recorded. Let them in, then change it.", player=player)
    if not (fee or earlier or booked) and night.settings["entry_fee"]:
        raise Refusal("fee_needed", "Say whether the entry fee is paid, owed or waived.").adding(field="fee")
    mark_present(log, night.id, [player])
    doubts = (
        _set_fee(log, night, _visit(log, night, player), fee, account, use_credit) if fee and not recorded_fee else []
    )
    return {"position": log.size - 1, "player": player, **heed(context, doubts)}


@command(DIRECTOR, TREASURER)
def change_check_in(
    context: Context,
    log: Write,
    night_id: str,
    player_id: str,
    fee: str | None = None,
    guest: bool | None = None,
    account: str | None = None,
) -> WarnedAppended:
    """Change how someone's fee stands, or whether they are a guest on this night."""
    night = find_open_night(log, night_id)
    _check_terms(fee, account)
    visit = _visit(log, night, player_id)
    state = NightFees(log, night.id).state(visit.player)
    if fee == visit.fee == state.term and not _moves(state, account):
        fee = None
    if fee is None and (guest is None or (guest == visit.guest and not was_restated(log, visit))):
        raise Refusal("no_change", "That is how {player} is checked in already.", player=player_id)
    if guest is not None:
        visit = visit._replace(guest=guest)
    if fee is None:
        return {"position": _set_terms(log, visit)}
    doubts = _set_fee(log, night, visit, fee, account)
    return {"position": log.size - 1, **heed(context, doubts)}


@command(DIRECTOR, TREASURER)
def undo_check_in(context: Context, log: Write, night_id: str, player_id: str, unlist: bool = False) -> WarnedAppended:
    """Undo a check-in as if the player had never come, and reverse their fee and its payment.

    With `unlist`, a guest whom nothing but this check-in put on the roster leaves it again.
    """
    night = find_open_night(log, night_id)
    ids = merged_ids(log, current_id(log, _visit(log, night, player_id).player))
    pinned = log.get(DuplicateNight, night.id)
    seated = _seated(log, night, with_ranking=pinned is not None and pinned.is_posted)
    # Someone checked in under two ids that were merged since keeps one check-in, and can lose the other.
    theirs = [visit for known in ids if (visit := log.get(Attendance, night.id, known))]
    spare = [visit for visit in theirs if visit.player not in seated]
    if not spare or (len(theirs) == 1 and seated.intersection(ids)):
        raise Refusal("has_played", "{player} has sat at a table. Mark them as having left instead.", player=player_id)
    doubts = []
    if len(theirs) == 1 and _seated(log, night, with_ranking=True).intersection(ids):
        sentence = say("{player} stays in the duplicate ranking until their pair is changed.", player=player_id)
        doubts.append(Doubt("is_ranked", sentence))
    take_back_fee(log, spare[-1], ids if len(theirs) == 1 else [spare[-1].player])
    undone = log.append(night.id, CHECK_IN_UNDONE, OnePlayer(player=spare[-1].player))
    if unlist and len(ids) == 1 and _leaves_no_trace(log, spare[-1]):
        log.append(ids[0], STATUS_CHANGED, StatusChanged(status=PLACEHOLDER, since=night.date))
    return {"position": undone.position, **heed(context, doubts)}


def _seated(log: Read, night: Night, *, with_ranking: bool) -> set[str]:
    return {player for company in companies(log, night.id, with_ranking=with_ranking).values() for player in company}


@command(DIRECTOR, TREASURER)
def check_out(context: Context, log: Write, night_id: str, player_id: str) -> CheckedOut:
    """Record that a player has left.

    The reply names any table in play at which they sit. Nothing is recorded there, since that depends on its game.
    """
    night = find_open_night(log, night_id)
    if _visit(log, night, player_id).left_at is not None:
        raise Refusal("has_left", "{player} has left already.", player=player_id)
    while (visit := _visit(log, night, player_id)).left_at is None:
        log.append(night.id, PLAYER_LEFT, OnePlayer(player=visit.player))
    return {"position": log.size - 1, "table": playing_at(context, log, night.id).get(current_id(log, player_id))}


@query(*STAFF)
def list_attendance(
    context: Context, log: Read, night_id: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[CheckIn]:
    """List who came, in order of arrival."""
    night = find_night(log, night_id)
    visited = visits(log, night.id)
    names = PlayerNames(log, visited)
    tables, fees = playing_at(context, log, night.id), NightFees(log, night.id)
    came: list[CheckIn] = [
        {
            **_line(player, names[player], visit.guest, visit, fees.state(player)),
            "arrived": time_of(log, visit.arrived_at) or "",
            "left": time_of(log, visit.left_at),
            "table": tables.get(player),
        }
        for player, visit in visited.items()
    ]
    return slice_of(came, after, limit)


@query(*STAFF)
def tables_by_player(context: Context, log: Read, night_id: str) -> dict[str, str]:
    """Map everyone who sits at a table in play to that table."""
    return playing_at(context, log, find_night(log, night_id).id)


@query(*STAFF)
def door_list(
    _context: Context, log: Read, night_id: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[DoorLine]:
    """List the whole roster, regulars first. A check-in does not move a row, so the list holds still under a finger."""
    night = find_night(log, night_id)
    came, fees = visits(log, night.id), NightFees(log, night.id)
    players = [player for status in (MEMBER, GUEST) for player in log.find(Player, status=status, merged_into=None)]
    recent: Counter[str] = Counter()
    for earlier in latest_nights(log, RECENT_NIGHTS, before=night):
        recent.update({current_id(log, visit.player) for visit in log.find(Attendance, night=earlier.id)})
    names = shown_names(log, {player.id: player.name for player in players})
    balances = {owner(account): balance for account, unit, balance in merged_balances(log) if unit == CASH}
    lines: list[DoorLine] = []
    for player in players:
        visit = came.get(player.id)
        guest = visit.guest if visit else player.status_on(night.date) == GUEST
        if visit or log.text(player.name):  # someone whose name is erased is not expected again
            fee = fees.state(player.id) if visit or fees.account(player.id).charges else FeeState(None)
            line = _line(player.id, names[player.id], guest, visit, fee)
            credit = 0 if fee.term else min(max(balances.get(player.id, 0), 0), night.settings["entry_fee"])
            lines.append({**line, "recent_nights": recent[player.id], "credit": credit})
    lines.sort(key=lambda line: (-line["recent_nights"], name_key(line["name"]), line["player"]))
    return slice_of(lines, after, limit)


def _line(player: str, name: str, guest: bool, visit: Attendance | None, fee: FeeState) -> AtTheDoor:
    presence = "absent" if visit is None else "present" if visit.left_at is None else "left"
    return {
        "player": player,
        "name": name,
        "guest": guest,
        "presence": presence,
        "fee": fee.term,
        "fee_owed": fee.owed,
        "fee_account": fee.funds,
    }


def _visit(log: Read, night: Night, player_id: str) -> Attendance:
    visit = visit_of(log, night.id, find_player(log, player_id).id)
    if visit is None:
        raise Refusal("not_checked_in", "{player} has not checked in on this night.", player=player_id)
    return visit


def _check_terms(fee: str | None, account: str | None, use_credit: bool = False) -> None:
    _FEE.read({"fee": fee})
    checked_funds(account)
    if fee != PAID and (account or use_credit):
        raise Refusal("malformed", "`account` and `use_credit` go with a `fee` that is paid.").adding(field="fee")


def _moves(state: FeeState, account: str | None) -> bool:
    """Tell whether a fee paid at the door would move to another account, such as from cash to the bank."""
    return account is not None and state.funds not in (None, account)


def _set_fee(
    log: Write, night: Night, visit: Attendance, fee: str, account: str | None, use_credit: bool = False
) -> list[Doubt]:
    """Book a fee as the door states it. Return a doubt if the books show it as paid already."""
    before = NightFees(log, night.id).state(visit.player)
    entry = book_fee(log, night, visit.player, fee, account, use_credit=use_credit)
    _set_terms(log, visit._replace(fee=fee, fee_entry=entry))
    if fee == before.term == PAID and not _moves(before, account):
        return [Doubt("fee_paid", say("{player} has paid the entry fee already. Take no cash.", player=visit.player))]
    if fee == OWES and NightFees(log, night.id).state(visit.player).term == PAID:
        sentence = say(
            "A payment at the till, or credit with the club, covers the fee of {player}. It will show as paid.",
            player=visit.player,
        )
        return [Doubt("fee_covered", sentence)]
    return []


def _set_terms(log: Write, visit: Attendance) -> int:
    terms = TermsSet(player=visit.player, guest=visit.guest, fee=visit.fee, fee_entry=visit.fee_entry)
    return log.append(visit.night, TERMS_SET, terms).position


def _leaves_no_trace(log: Read, undone: Attendance) -> bool:
    """Tell whether the undone check-in put this player on the roster, and nothing else has happened to them."""
    added, *changes = log.stream(undone.player)
    arrived = log.event(undone.arrived_at)
    came_by_the_door = arrived is not None and arrived.command == added.command
    is_square = not any(balance_of(log, [player_account(undone.player)], unit) for unit in (CASH, CHIPS))
    return came_by_the_door and is_square and not changes and not log.find(Attendance, player=undone.player)
