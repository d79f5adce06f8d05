"""One event as one caller may read it. The feed and the History page show events only through `Reader`."""

from typing import TypedDict

from events.access.projections import Actor
from events.catalogue import EVENT_TYPES
from events.competitions.projections import Competition
from events.duplicate.events import BOARD_SCORED
from events.duplicate.lines import Line
from events.history.projections import place_of, stream_subject
from events.log.envelope import AnyEvent
from events.log.readers import first_fitting, only, wordings
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED
from events.roster.projections import Player
from events.standings.projections import Season
from events.tables.events import ACTION_RECORDED, TABLE_CORRECTED
from events.wording import Json, say
from service.storage.read import Read
from service.usecases.access.actors import actor_names
from service.usecases.callers import STAFF
from service.usecases.context import Context
from service.usecases.history.audiences import SHOWN_UNDER_EMBARGO, CallerAudiences
from service.usecases.history.facts import MOST_QUOTED, Verbatim, facts_of
from service.usecases.history.play import PlayedTables
from service.usecases.roster.names import NAMELESS, PlayerNames

_LEAD = Line._fields.index("lead") - 1  # a stored line does not start with its board


class SeenEvent(TypedDict):
    position: int
    type: str
    stream: str
    night: str | None
    table: str | None
    recorded: str
    happened: str | None
    actor: str | None  # this and the next are for staff
    actor_name: str | None
    data: Json
    texts: dict[str, str]
    text: str
    embargoed: bool  # more will show once a board is released
    superseded: bool  # an action that a correction has since changed or struck


class Reader:
    def __init__(self, context: Context, log: Read) -> None:
        self._context, self._log = context, log
        self._tables = PlayedTables(context, log)
        self._audiences = CallerAudiences(context, log, self._tables)
        self._names, self._actors = PlayerNames(log), actor_names(log, context.translate)
        # The types of which the caller may see at least some events.
        self.types = {name for name, one in EVENT_TYPES.items() if self._audiences.possible & one.seen_by.keys()}

    def see(self, event: AnyEvent) -> SeenEvent | None:
        """Give the parts of an event that are declared for the caller, or None if they may not know of it."""
        log, audiences, place = self._log, self._audiences, place_of(self._log, event)
        declared = EVENT_TYPES[event.type].seen_by
        granted = [fields for audience, fields in declared.items() if audiences.is_in(audience, event, place)]
        if not granted:
            return None
        fields, is_embargoed = set[str]().union(*granted), audiences.is_under_embargo(event, place)
        if is_embargoed:
            fields &= SHOWN_UNDER_EMBARGO
        is_staff = self._context.caller.has(*STAFF)
        seen = SeenEvent(
            position=event.position,
            type=event.type,
            stream=event.stream,
            night=place.night,
            table=place.table.id if place.table else None,
            recorded=event.recorded,
            happened=event.happened,
            actor=event.actor if is_staff else None,
            actor_name=self._actors[event.actor] if is_staff else None,
            data=only(fields, event.data),
            texts={name: text for name, digest in event.texts.items() if name in fields and (text := log.text(digest))},
            text="",
            embargoed=is_embargoed,
            superseded=False,
        )
        seen["text"] = self._in_words(event, seen, None if is_embargoed else self._hide_cards(event, seen))
        return seen

    def _hide_cards(self, event: AnyEvent, seen: SeenEvent) -> str | None:
        """Take the cards that the caller may not see out of what they are shown, and put any play into words."""
        data = seen["data"]
        if BOARD_SCORED.matches(event):
            data["lines"] = [
                [None if at == _LEAD else part for at, part in enumerate(line)] for line in data.get("lines", ())
            ]
        elif ACTION_RECORDED.matches(event):
            data["action"], words, seen["superseded"] = self._tables.of(event.stream).action(event)
            return words
        elif TABLE_CORRECTED.matches(event):
            written = self._tables.of(event.stream).corrected_words(event)
            return " ".join(written) if len(written) <= MOST_QUOTED else None
        return None

    def _in_words(self, event: AnyEvent, seen: SeenEvent, play: str | None) -> str:
        facts = facts_of(event.type, seen["data"], seen["texts"])
        facts |= {"subject": self._subject(event), "play": Verbatim(play) if play else None}
        sentence = first_fitting(wordings(EVENT_TYPES[event.type].says), facts) or say("An entry is made.")
        return sentence.render(self._names, self._context.translate)

    def _subject(self, event: AnyEvent) -> Verbatim | None:
        """Name the player, account, season or competition that an event's stream is about."""
        log, subject = self._log, str(event.data.get("competition") or stream_subject(event))
        if player := log.get(Player, subject):
            if player.merged_into and event.type in (PLAYER_MERGED.name, PLAYER_UNMERGED.name):
                # A page follows merges, and so would give both entries the same name.
                return Verbatim(log.text(player.name) or NAMELESS)
            return Verbatim(self._names[subject])
        if log.get(Actor, subject):
            return Verbatim(self._actors[subject])
        found = log.get(Season, subject) or log.get(Competition, subject)
        return Verbatim(log.text(found.name) or NAMELESS) if found else None
