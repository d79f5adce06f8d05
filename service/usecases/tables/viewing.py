"""One version of a table, put into words for one caller."""

from collections.abc import Iterable, Sequence

from events.disputes.rulings import Terms, is_void
from events.games.game import Finding
from events.games.offers import next_actions
from events.games.play import Play, not_at_table
from events.games.sight import Sight, Viewer
from events.games.verdict import describe_findings, verdict
from events.log.envelope import AnyEvent
from events.refusal import NotFound
from events.roster.players import current_id
from events.tables.changes import reseats
from events.tables.events import TAKEN_BACK
from events.tables.redaction import as_hidden_as, before_cards_were_laid
from events.tables.table import Correction, Ruling, Step, Table, change_between, fold_table
from events.wording import Json, Sentence, say
from service.storage.read import Read
from service.usecases.access.actors import actor_names
from service.usecases.callers import AUDITOR
from service.usecases.context import Context
from service.usecases.duplicate.embargo import hides_played_cards, is_embargoed, prepared_hands
from service.usecases.roster.names import PlayerNames


def load_table(context: Context, log: Read, table_id: str) -> Table:
    context.caller.must_reach_table(table_id)
    return context.installation.tables.load(log, table_id)


def as_it_stood(log: Read, table: Table, position: int) -> Table:
    events = log.stream(table.id, position)
    if not events:
        raise NotFound("not_yet_open", "This table was not yet open at position {position}.", position=position)
    return table if len(events) == table.version else fold_table(events)


def own_seat(context: Context, log: Read, table: Table) -> str | None:
    """The caller's id at this table, which may be one since merged into theirs."""
    if context.caller.player is None:
        return None
    person = current_id(log, context.caller.player)
    return next((player for player in table.play.tally.chips if current_id(log, player) == person), None)


def sight_of(context: Context, log: Read, current: Table, version: Table, seat: str | None = None) -> Sight:
    """Whoever sits at a table gets their seat's view of it, whatever their roles."""
    if seat is not None and seat not in version.play.tally.chips:
        raise not_at_table(seat).adding(field="seat")
    own = own_seat(context, log, current)
    # Across a change of seats, the hand under the caller's name is someone else's.
    between = version.corrections[len(current.corrections) :] or current.corrections[len(version.corrections) :]
    has_moved = any(reseats(correction.event.data["changes"]) for correction in between)
    all_hands = context.caller.has(AUDITOR) and own is None
    absent = own is None and not all_hands and any(_missed_cards(context, log, table) for table in (current, version))
    embargo = absent or is_embargoed(log, current)
    return Sight(Viewer(None if has_moved else own, all_hands, seat, embargo, absent), as_hidden_as(current, version))


def _missed_cards(context: Context, log: Read, table: Table) -> bool:
    """The table's own phone has seen the cards that were played there, and so has whoever entered them."""
    if context.caller.table == table.id or not hides_played_cards(log, table):
        return False
    laid = [step for step in table.steps() if table.play.game.moves[step.action["type"]].lays]
    return bool(laid) and all(step.actor != context.caller.actor for step in laid)


class TableView:
    """`table` is the version shown. `current` is the table as it stands, which settles what is still hidden."""

    def __init__(self, context: Context, log: Read, current: Table, table: Table, seat: str | None = None) -> None:
        self.context, self.log, self.table = context, log, table
        self.sight = sight_of(context, log, current, table, seat)
        self.names, self._actors = PlayerNames(log), actor_names(log, context.translate)

    def words(self, sentence: Sentence) -> str:
        return sentence.render(self.names, self.context.translate)

    def narrate(self, action: Json) -> Sentence:
        game = self.table.play.game
        if self.sight.viewer.absent and game.moves[action["type"]].lays:
            return say("{by} plays a card that is hidden until the board is released.", by=action["by"])
        return game.narrate(action)

    def on_show(self, play: Play) -> Play:
        return before_cards_were_laid(self.table, play) if self.sight.viewer.absent else play

    def verdict(self, play: Play) -> Json:
        return verdict(play, self.names, self.sight.shows, self.context.translate)

    def findings(self, findings: Iterable[Finding]) -> list[Json]:
        return describe_findings(filter(self.sight.shows, findings), self.names, self.context.translate)

    def describe(self, play: Play) -> Json:
        table, sees, shown = self.table, self.sight.hands_at(play.steps), self.on_show(play)
        return self.verdict(play) | {
            "id": table.id,
            "night": table.night,
            "players": list(play.tally.chips),
            "names": {player: self.names[player] for player in table.play.tally.chips},
            "rules": play.game.version,
            "options": play.options,
            "chip_value": table.chip_value,
            "version": table.version,
            "step": play.steps,
            "view": play.game.view(shown.state, sees),
            "next": next_actions(shown, sees),
            "rulings": self.rulings_in_force(),
            "void": is_void(table),
            **prepared_hands(self.log, table, play, self.sight),
        }

    def entered(self, entry: AnyEvent | Step) -> Json:
        return {
            "position": entry.position,
            "actor": entry.actor,
            "actor_name": self._actors[entry.actor],
            "recorded": entry.recorded,
            "happened": entry.happened,
        }

    def note(self, event: AnyEvent, field: str) -> Json:
        """An event with its text, which is None once erased."""
        return self.entered(event) | {field: self.log.text(event.texts.get(field))}

    def step(self, number: int, step: Step) -> Json:
        return self.entered(step) | {
            "step": number,
            "id": step.id,
            "origin": step.origin,
            "words": self.words(self.narrate(step.action)),
            "chips": change_between({}, step.outcome.chips),
            "points": change_between({}, step.outcome.points),
            "findings": self.findings(step.outcome.findings),
        }

    def step_and_action(self, number: int, step: Step) -> Json:
        return self.step(number, step) | {"action": self.sight.action(step.action, number)}

    def correction(self, correction: Correction) -> Json:
        event = correction.event
        outcome = event.data["outcome"]
        return self.note(event, "reason") | {
            "kind": "take_back" if TAKEN_BACK.matches(event) else "correction",
            "before": event.command - 1,
            "account": event.data.get("account"),
            "chips": outcome.get("chips", {}),
            "points": outcome.get("points", {}),
        }

    def irregularities(self) -> list[Json]:
        play = self.table.play
        return self.with_proposals(play, list(filter(self.sight.shows, play.tally.findings)))

    def with_proposals(self, play: Play, findings: Sequence[Finding]) -> list[Json]:
        """Findings, each with what the game's laws propose for it."""
        remedies = (play.game.remedy(play.state, found.at or 0) for found in findings)
        return [
            finding | {"proposal": remedy and {"message": self.words(remedy.sentence), "points": dict(remedy.points)}}
            for finding, remedy in zip(
                describe_findings(findings, self.names, self.context.translate), remedies, strict=True
            )
        ]

    def rulings_in_force(self) -> list[Json]:
        return [self.ruling(ruling) for ruling in self.table.rulings_in_force()]

    def ruling(self, ruling: Ruling) -> Json:
        data = ruling.event.data
        return self.note(ruling.event, "reason") | {
            "id": ruling.id,
            **Terms.stored_in(data).as_json(),
            "action": data["action"],
            "step": self.table.step_of(data["action"]),
            "dispute": data["dispute"],
            "sat_at_table": data["sat_at_table"],
            "withdrawal": ruling.withdrawal and self.note(ruling.withdrawal, "reason"),
        }
