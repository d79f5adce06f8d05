"""A duplicate night as USEBIO, for federations and results sites."""

import datetime
from typing import IO

from events.duplicate.adjustments import Adjustments
from events.duplicate.projections import NightBoard, Pair
from events.nights.nights import find_night
from events.refusal import Forbidden, Refusal
from events.roster.players import current_player
from service.formats.usebio.pairs import Member
from service.formats.usebio.writing import RankedSession, usebio_bytes
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.club.settings import club_settings
from service.usecases.context import Context, Progress, query
from service.usecases.duplicate.embargo import is_released
from service.usecases.duplicate.own_play import boards_to_come
from service.usecases.duplicate.pair_ranking import ranked_night, spare_numbers
from service.usecases.duplicate.showing import visible_hands
from service.usecases.files.export import Selection
from service.usecases.roster.contacts import contact_of

UNNAMED_SESSION = "Pairs"


@query(*STAFF)
def write_usebio(context: Context, log: Read, out: IO[bytes], selection: Selection, _progress: Progress) -> None:
    """Write a night's ranking and travellers, with the hands that the caller may see."""
    if selection.night is None:
        refusal = Refusal("no_night", "A USEBIO file holds one night, so `night` is needed.")
        raise refusal.on_a_page("Choose a night.").adding(field="night")
    night = find_night(log, selection.night)
    ranked = ranked_night(log, context.installation.tables, night.id)
    if not ranked.ranking.standings:
        raise Refusal("no_scores", "This night has no duplicate scores to write.")
    if boards_to_come(context, log, night.id):
        raise Forbidden("boards_to_play", "This file holds the scores of boards that you have still to play.")
    pairs = [standing.pair for standing in ranked.ranking.standings]
    boards = log.find(NightBoard, night=night.id)
    session = RankedSession(
        club=log.text(club_settings(log).title) or context.club_name,
        name=log.text(night.name) or UNNAMED_SESSION,
        date=datetime.date.fromisoformat(night.date),
        method=ranked.pinned.method,
        fields=ranked.pinned.fields,
        lines=[
            line if is_released(log, night.id, line.board) else line._replace(lead=None) for line, _ in ranked.lines
        ],
        ranking=ranked.ranking,
        adjustments=log.get(Adjustments, night.id),
        numbers=spare_numbers(ranked),
        players={pair: _members(log, night.id, pair, ranked.players.get(pair, ())) for pair in pairs},
        hands={board.number: hands for board in boards if (hands := visible_hands(context, log, board))},
    )
    out.write(usebio_bytes(session))


def _members(log: Read, night: str, number: str, players: tuple[str, ...]) -> list[Member]:
    """List a pair's players in the order in which they were named. Anyone nameless or erased is left out."""
    pair = log.get(Pair, night, number)
    people = (current_player(log, player) for player in (pair.players if pair else players))
    return [Member(name, contact_of(log, one.id).number) for one in people if (name := log.text(one.name))]


@query(*STAFF)
def lacking_numbers(_context: Context, log: Read, players: list[str]) -> list[str]:
    """List those of these players whose federation number is not on the roster."""
    return [player for player in players if not contact_of(log, player).number]
