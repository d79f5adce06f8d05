"""The prizes of a competition or a season, which go by its final standings.

They are booked on the last of its nights that has results. Cash is handed over on whichever night it really is.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from events.books.events import BOOK_ENTRY, BookEntry
from events.books.prizes import RULE, amounts_from_fees, checked_percentages, checked_prizes, prize_changes, prize_lines
from events.books.projections import CASH, PrizeEntries
from events.competitions.events import (
    COMPETITION_CHANGED,
    ENTRANT_CHANGED,
    ENTRANTS_ENTERED,
    ROUND_OPENED,
    ROUND_STRUCK,
    SUBSTITUTE_NAMED,
    TABLE_COUNTED,
    TIE_SETTLED,
    WITHDRAWAL_SET,
)
from events.competitions.progress import Progress, find_competition
from events.competitions.projections import Competition
from events.log.envelope import Event
from events.nights.events import (
    CHECK_IN_UNDONE,
    CHECKED_IN,
    GUEST_RESTATED,
    NIGHT_CANCELLED,
    NIGHT_CHANGED,
    NIGHT_RESTORED,
    TERMS_SET,
)
from events.nights.nights import find_night, must_be_open, tables_in_play
from events.nights.projections import Night
from events.refusal import Refusal
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED
from events.roster.players import current_id
from events.standings.events import SEASON_CHANGED
from events.standings.projections import Season
from events.wording import NOTHING, say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.fees import total
from service.usecases.books.posting import find_entry, post_entry, standing_entries
from service.usecases.books.prize_lists import PrizeList, awarded_by, prizes_paid
from service.usecases.books.prize_paying import Award, award_and_pay
from service.usecases.books.replies import CompetitionPrizes, PrizesPosted
from service.usecases.callers import AUDITOR, DIRECTOR, TREASURER
from service.usecases.club.settings import club_tonight
from service.usecases.competitions.competitions import held_nights, was_cancelled
from service.usecases.context import Context, command, query
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.doubts import Doubt
from service.usecases.roster.names import NAMELESS
from service.usecases.standings.standings import competition_standings, night_results, season_nights
from service.usecases.tables.cache import TableCache
from service.usecases.years.signed import in_signed_year

# Besides results, these change who is a guest on a night, or whether the night counts.
_OF_A_NIGHT = (CHECKED_IN, CHECK_IN_UNDONE, TERMS_SET, GUEST_RESTATED, NIGHT_CANCELLED, NIGHT_RESTORED)
_OF_A_COMPETITION = (
    *(COMPETITION_CHANGED, ENTRANTS_ENTERED, ENTRANT_CHANGED, WITHDRAWAL_SET, SUBSTITUTE_NAMED),
    *(TIE_SETTLED, ROUND_OPENED, ROUND_STRUCK, TABLE_COUNTED),
)
_MERGING = (PLAYER_MERGED, PLAYER_UNMERGED)


class Purse:
    """One competition's prizes, with the standings and fees behind them. Make another after appending."""

    def __init__(self, log: Read, competition_id: str) -> None:
        self._log = log
        self.of = found = _find(log, competition_id)
        self.is_cancelled = isinstance(found, Competition) and found.cancelled
        self.nights = _nights(log, found)
        self.progress = Progress(log, found) if isinstance(found, Competition) and found.plan else None
        self.awards = _awards(log, found.id)
        self.amounts = self.awards[-1].data["amounts"] if self.awards else []
        self.percentages = self.awards[-1].data.get("percentages") if self.awards else None

    @cached_property
    def fees(self) -> int:
        """Total the fees charged on its nights, paid or owed. With a plan, only entrants' and substitutes' count."""
        fees = [fee for night in self.nights for fee in standing_entries(self._log, night.id, "fee")]
        if self.progress is None:
            return total(fees)
        entries = self.progress.entrants.by_id.values()
        people = {one for entry in entries for one in (*entry.players, *(s["player"] for s in entry.substitutions))}
        return total(fee for fee in fees if current_id(self._log, fee.data["player"]) in people)

    @cached_property
    def night(self) -> str | None:
        """Find the night whose books hold the prizes."""
        if self.progress:
            played = {one.night for one in self.progress.rounds if any(table.sides for table in one.tables)}
            return next((night.id for night in reversed(self.nights) if night.id in played), None)
        return next((night.id for night in reversed(self.nights) if self._has_results(night)), None)

    @property
    def is_waiting(self) -> bool:
        return self.progress is not None and not self.progress.is_finished

    @cached_property
    def prizes(self) -> PrizeList:
        amounts = self.amounts if self.percentages is None else amounts_from_fees(self.percentages, self.fees)
        entries = self.progress.entrants.by_id if self.progress else NOTHING
        players_of = {entrant: entry.players for entrant, entry in entries.items()}
        positions = [award.position for award in self.awards]
        return PrizeList(None, amounts, self._places(), awarded_by(self._log, self.awards), positions, players_of)

    def differences(self) -> dict[str | None, dict[str, int]]:
        """Give what is left to book on each night. Prizes that lie in another night's books move to their own."""
        by_night = defaultdict(list)
        for award in self.awards:
            by_night[award.data["night"]].append(award)
        due = {night: dict[str, int]() for night in by_night} | {self.night: self.prizes.due}
        changes = {night: prize_changes(awarded_by(self._log, by_night[night]), own) for night, own in due.items()}
        return {night: own for night, own in changes.items() if own}

    def post(self, log: Write) -> int:
        """Book the differences, and return the last position. If there are none, store just the list of prizes."""
        entry = BookEntry(kind="prize", night=None, competition=self.of.id, game=None, rule=RULE, postings=[])
        entry["amounts"], entry["awards"] = self.prizes.amounts, self.prizes.due
        if self.percentages is not None:
            entry["percentages"] = self.percentages
        differences = self.differences() or {self.night: {}}
        return max(
            post_entry(log, {**entry, "night": night, "postings": prize_lines(changes, CASH)})
            for night, changes in differences.items()
        )

    def _places(self) -> dict[str, int]:
        if self.is_cancelled or self.is_waiting or self.night is None:
            return {}
        if self.progress:
            return {line.entrant: place for place, _, line in self.progress.standings}
        return {row["player"]: place for row in competition_standings(self._log, self.of.id) if (place := row["place"])}

    def _has_results(self, night: Night) -> bool:
        games = self.of.rules["games"]
        return any(games is None or result.game in games for result in night_results(self._log, night.id))


@command(TREASURER)
def award_prizes(
    context: Context,
    log: Write,
    competition_id: str,
    amounts: Sequence[int] | None = None,
    percentages: Sequence[int] | None = None,
    paid: bool = False,
    night: str | None = None,
    cash_left_box: bool | None = None,
) -> PrizesPosted:
    """State the prizes, as amounts or as percentages of the fees. Under a plan they are booked once it is over.

    Cash that is `paid` leaves the box on `night`: by default the night of the prizes if it is open, or else none.
    """
    purse = Purse(log, competition_id)
    if (amounts is None) == (percentages is None):
        raise Refusal("malformed", "Give either `amounts` or `percentages`.").adding(field="amounts")
    if purse.is_cancelled and (amounts or percentages):
        raise was_cancelled()
    if paid and purse.is_waiting:
        raise Refusal("not_over", "The competition is not over, so no prize can be handed over yet.")
    before = purse.amounts if purse.percentages is None else [], purse.percentages
    purse.amounts, purse.percentages = checked_prizes(amounts or ()), checked_percentages(percentages or ()) or None
    is_restated = (purse.amounts, purse.percentages) != before
    if night is not None:
        must_be_open(log, night)
    elif purse.night and find_night(log, purse.night).is_open:
        night = purse.night
    doubts = list(_doubts(context, log, purse)) if (is_restated or paid) and (amounts or percentages) else []
    if is_restated and purse.night:
        doubts += in_signed_year(log, find_night(log, purse.night).date)
    award = Award((purse.of.id, None), purse.prizes, purse.awards, is_restated, lambda: purse.post(log), doubts)
    return award_and_pay(context, log, award, night, paid, cash_left_box)


@query(TREASURER, DIRECTOR, AUDITOR)
def show_prizes(_context: Context, log: Read, competition_id: str) -> CompetitionPrizes:
    purse = Purse(log, competition_id)
    prizes = purse.prizes
    return CompetitionPrizes(
        name=log.text(purse.of.name) or NAMELESS,
        is_season=isinstance(purse.of, Season),
        amounts=prizes.amounts,
        percentages=purse.percentages,
        fees=purse.fees,
        kept=0 if purse.is_waiting else sum(prizes.amounts) - sum(prizes.due.values()),
        waiting=purse.is_waiting,
        cancelled=purse.is_cancelled,
        night=purse.night,
        prizes=prizes.rows(prizes_paid(log, purse.awards)[purse.of.id, None]),
        settled=not purse.differences(),
    )


def awarded_in(log: Read, competition_id: str) -> dict[str, int]:
    return awarded_by(log, _awards(log, competition_id))


def _find(log: Read, competition_id: str) -> Season | Competition:
    return log.get(Season, competition_id) or find_competition(log, competition_id)


def _nights(log: Read, competition: Season | Competition) -> list[Night]:
    return season_nights(log, competition.id) if isinstance(competition, Season) else held_nights(log, competition)


def _takes(competition: Season | Competition, night: Night) -> bool:
    return competition.takes(night.date) if isinstance(competition, Season) else night.id in competition.nights


def _awards(log: Read, competition_id: str) -> list[Event[BookEntry]]:
    found = log.get(PrizeEntries, competition_id)
    return [find_entry(log, position) for position in found.entries] if found else []


def _doubts(context: Context, log: Read, purse: Purse) -> Iterator[Doubt]:
    if purse.progress is None:
        tonight = club_tonight(context, log).isoformat()
        last = purse.of.ends if isinstance(purse.of, Season) else max((one.date for one in purse.nights), default="")
        if last > tonight or any(night.is_open and tables_in_play(log, night.id) for night in purse.nights):
            sentence = say("There is more to play. The prizes go by the standings so far, and will change with them.")
            yield Doubt("not_over", sentence)
    if purse.percentages and not (purse.fees or purse.is_waiting):
        yield Doubt("no_fees", say("No entry fees have been charged, so these shares come to nothing."))


def _affected(changes: Changes) -> list[str]:
    """List the competitions with prizes whose rules, entrants, rounds, nights or fees a command may have changed."""
    log = changes.log
    fees = (one.data["night"] for one in changes.events(BOOK_ENTRY) if "fee" in (one.data["kind"], one.data.get("of")))
    touched = {*changes.nights_with_new_results(), *changes.streams(*_OF_A_NIGHT), *filter(None, fees)}
    own = changes.streams(SEASON_CHANGED, *_OF_A_COMPETITION)
    # A night with a new date may have left a season, and a merged entrant need not have come to any night.
    is_wide = any("date" in one.data for one in changes.events(NIGHT_CHANGED)) or changes.streams(*_MERGING)
    if not (touched or own or is_wide):
        return []
    nights = log.get_many(Night, touched).values()
    found = (_find(log, one.competition) for one in log.find(PrizeEntries))
    return [one.id for one in found if is_wide or one.id in own or any(_takes(one, night) for night in nights)]


def _of_night(log: Read, night: str) -> Iterator[str]:
    """List the competitions with prizes whose latest night this is, so that the audit compares each once."""
    found = find_night(log, night)
    for one in (_find(log, entries.competition) for entries in log.find(PrizeEntries)):
        if _takes(one, found) and _nights(log, one)[-1].id == night:
            yield one.id


def _prizes_due(log: Read, _tables: TableCache, competition_id: str) -> Iterator[Due]:
    purse = Purse(log, competition_id)
    if purse.differences():
        sentence = say("The prizes of a competition no longer agree with its standings or its fees.")
        yield Due(purse.awards[-1].position, sentence, purse.post)


COMPETITION_PRIZES = DecisionKind("competition_prizes", _affected, _of_night, _prizes_due)
