"""A correction or a testimony being drafted. It travels in the address, so nothing is stored until it is saved."""

from dataclasses import dataclass, replace

import orjson

from events.games.registry import find_game
from events.tables.events import StoredChange
from events.wording import Json
from service.pages.shown_page import query, url_for
from service.pages.visitor import visitor
from service.strict_json import parse
from service.usecases.callers import DIRECTOR
from service.usecases.tables.drafts import DraftedTable, read_draft


@dataclass(frozen=True)
class Draft:
    table: DraftedTable
    changes: list[StoredChange]
    dispute: str | None  # the dispute that it rules on, or is testimony in
    ruled: str | None  # the entry that it rules on without a dispute
    is_testimony: bool

    def plus(self, change: StoredChange) -> "Draft":
        """Add a change. A second change of one entry takes the place of the first."""
        kept = [other for other in self.changes if "action" not in change or other.get("action") != change["action"]]
        return replace(self, changes=[*kept, change])

    def with_options(self, options: Json, chip_value: int) -> "Draft":
        """Draft the options and chip value that differ from the table's. An option of None means its default."""
        table = self.table
        defaults = find_game(table["game"], table["rules"]).options.defaults
        changes = [change for change in self.changes if "options" not in change and "chip_value" not in change]
        differing = {
            name: value
            for name, value in options.items()
            if (defaults.get(name) if value is None else value) != table["options"].get(name)
        }
        if differing:
            changes.append({"options": differing})
        if chip_value != table["chip_value"]:
            changes.append({"chip_value": chip_value})
        return replace(self, changes=changes)

    def without(self, number: int) -> "Draft":
        return replace(self, changes=self.changes[:number] + self.changes[number + 1 :])

    def address(self, endpoint: str, **more: object) -> str:
        changes = orjson.dumps(self.changes).decode() if self.changes else None
        carried = {"dispute": self.dispute, "ruled": self.ruled, "account": "yes" if self.is_testimony else None}
        return url_for(endpoint, table_id=self.table["id"], draft=changes, **carried, **more)

    @property
    def home(self) -> str:
        """The address of the page where the draft is reviewed and saved."""
        return self.address("disputes_page.testimony" if self.is_testimony else "correct_page.review")


def current_draft(table_id: str) -> Draft:
    asked, context = query(), visitor().context
    dispute = asked.get("dispute") or None
    is_testimony = bool(dispute and asked.get("account"))
    if not is_testimony:
        context.caller.must_have(DIRECTOR)
    table = read_draft(context, table_id, parse(asked.get("draft", "[]")))
    return Draft(table, table["stored"], dispute, asked.get("ruled") or None, is_testimony)
