"""Opening a table, and recording what happens at it."""

from collections.abc import Callable, Iterable, Mapping

from events.games.game import QUIET, Action, Outcome
from events.games.play import Play, read_action, record, start
from events.games.registry import find_game
from events.nights.nights import house_rules, must_be_open
from events.nights.physical_tables import number_for_players
from events.nights.projections import round_for
from events.refusal import Stale
from events.roster.players import current_player, must_be_different_people
from events.roster.projections import PLACEHOLDER
from events.tables.events import ACTION_RECORDED, TABLE_OPENED, TableOrigin
from events.tables.judged import Judged, settles_a_result
from events.tables.table import Table, action_data, opened, opening_data
from events.wording import NOTHING, Json
from service.storage.append import Write
from service.usecases.access.table_passes import take_up_pass
from service.usecases.callers import DIRECTOR, SCORER
from service.usecases.context import Context, command
from service.usecases.nights.attendance import mark_present
from service.usecases.nights.clock import stop_last_rounds_clock
from service.usecases.replies import Appended, Created
from service.usecases.tables.card_refusals import counting_refusals
from service.usecases.tables.due_player import read_entry
from service.usecases.tables.loading import load_table
from service.usecases.tables.presence import must_be_free_to_join


class OpenedTable(Created):
    version: int


class RecordedAction(Appended):
    version: int
    step: int


@command(DIRECTOR)
def open_table(
    context: Context,
    log: Write,
    night: str,
    game: str,
    players: list[str],
    options: Json | None = None,
    chip_value: int | None = None,
) -> OpenedTable:
    """Open a table. Whatever is not stated follows the night's house rules."""
    rules = find_game(game)
    usual = house_rules(must_be_open(log, night), rules.name)
    play = start(rules, players, usual["options"] | (options or {}))
    round_number = round_for(log, night, play.tally.chips)
    stop_last_rounds_clock(log, night, round_number)
    origin = TableOrigin(physical_number=number_for_players(log, night, round_number, play.tally.chips))
    table = seat_table(log, night, play, players, usual["chip_value"] if chip_value is None else chip_value, origin)
    take_up_pass(log, table.id)
    context.installation.tables.keep(log, table)
    return {"id": table.id, "version": table.version}


@command(DIRECTOR, SCORER)
def record_action(
    context: Context, log: Write, table_id: str, action: object, expected_version: int | None = None
) -> RecordedAction:
    return _record(context, log, table_id, lambda play: read_action(play.game, action), expected_version)


@command(DIRECTOR, SCORER)
def record_entry(context: Context, log: Write, table_id: str, entry: object, expected_version: int) -> RecordedAction:
    """Record an action from a pad, which may leave it to the rules to say whose turn it was."""
    return _record(context, log, table_id, lambda play: read_entry(play, entry), expected_version)


def _record(
    context: Context, log: Write, table_id: str, read: Callable[[Play], Action], expected_version: int | None
) -> RecordedAction:
    table = load_table(context, log, table_id)
    must_be_at_version(table, expected_version)
    must_be_open(log, table.night)
    table = enter_action(context, log, table, read(table.play))
    context.installation.tables.keep(log, table)
    return {"position": log.size - 1, "version": table.version, "step": table.play.steps - 1}


def must_be_at_version(table: Table, expected_version: int | None) -> None:
    if expected_version not in (None, table.version):
        raise Stale(
            "stale_version",
            "Someone else has made an entry: the table is at version {version}, not {expected}. Look at it again.",
            version=table.version,
            expected=expected_version,
        ).adding(version=table.version)


def seat_table(
    log: Write,
    night: str,
    play: Play,
    players: Iterable[str],
    chip_value: int = 1,
    extra: TableOrigin | None = None,
    texts: Mapping[str, str | None] = NOTHING,
) -> Table:
    must_be_open(log, night)
    _welcome(log, night, play.tally.chips)
    return opened(
        log.append(log.new_id("t"), TABLE_OPENED, opening_data(play, players, night, chip_value, extra or {}), texts)
    )


def enter_action(context: Context, log: Write, table: Table, action: Action) -> Table:
    """Append an action that the caller sent. A table's phone is held to more than a director is.

    Let a `TracedRefusal` end the command: one that is caught here would tell about a hidden card uncounted.
    """
    if context.caller.has(DIRECTOR):
        return append_action(log, table, action)
    with counting_refusals(context, log, table, action):
        play, outcome = record(table.play, action)
    for player in outcome.joined:
        must_be_free_to_join(context, log, table, player)
    return _append_judged(log, table, action, play, outcome)


def append_action(log: Write, table: Table, action: Action) -> Table:
    return _append_judged(log, table, action, *record(table.play, action))


def append_all(log: Write, table: Table, actions: Judged) -> bool:
    """Append all the actions of a table that has just been opened, and tell whether any has a finding."""
    positions: list[int] = []
    has_findings = False
    for judged in actions:
        if isinstance(judged, list):
            positions += range(log.size, log.size + len(judged))
            log.append_quiet(table.id, judged)
            continue
        data, is_routine, participants = judged
        if participants:
            must_be_different_people(log, participants)
            _welcome(log, table.night, data["outcome"]["joined"])
        positions.append(log.edge.size)
        for finding in data["outcome"].get("findings", ()) if "outcome" in data else ():
            finding["action"], has_findings = str(positions[int(finding["action"])]), True
        log.append(table.id, ACTION_RECORDED, data, is_routine=is_routine)
    return has_findings


def _append_judged(log: Write, table: Table, action: Action, play: Play, outcome: Outcome) -> Table:
    if outcome.joined:
        must_be_different_people(log, play.tally.chips)
        _welcome(log, table.night, outcome.joined)
    data = action_data(table, action, outcome, log.size)
    # Once a table has rulings, decisions rest on its scores too.
    is_routine = outcome is QUIET or not (table.rulings or settles_a_result(play, outcome))
    event = log.append(table.id, ACTION_RECORDED, data, after=table.version, is_routine=is_routine)
    return table.after(event, play, outcome)


def _welcome(log: Write, night: str, players: Iterable[str]) -> None:
    """Check in the players who sit down, except placeholders."""
    mark_present(log, night, [player for player in players if current_player(log, player).status != PLACEHOLDER])
