"""A correction or an account in the making. It travels in the address, so nothing is stored until it is saved."""

from dataclasses import dataclass, replace
from typing import Any

import orjson
from flask import request, url_for

from events.wording import Json
from service.pages.visitor import visitor
from service.strict_json import parse
from service.usecases.callers import DIRECTOR
from service.usecases.tables.drafts import read_draft


@dataclass(frozen=True)
class Draft:
    table: Json
    changes: list[Json]
    dispute: str | None  # that it rules on, or gives an account of
    ruled: str | None  # the entry that it rules on without a dispute
    is_account: bool

    def plus(self, change: Json) -> "Draft":
        """A second change of one entry takes the place of the first."""
        kept = [other for other in self.changes if "action" not in change or other.get("action") != change["action"]]
        return replace(self, changes=[*kept, change])

    def without(self, number: int) -> "Draft":
        return replace(self, changes=self.changes[:number] + self.changes[number + 1 :])

    def address(self, endpoint: str, **more: Any) -> str:
        changes = orjson.dumps(self.changes).decode() if self.changes else None
        carried: Json = {"dispute": self.dispute, "ruled": self.ruled, "account": "yes" if self.is_account else None}
        return url_for(endpoint, table_id=self.table["id"], draft=changes, **carried, **more)

    @property
    def home(self) -> str:
        """Where it is looked over and saved."""
        return self.address("disputes_page.account" if self.is_account else "correct_page.review")


def current_draft(table_id: str) -> Draft:
    asked, context = request.args, visitor().context
    dispute = asked.get("dispute") or None
    is_account = bool(dispute and asked.get("account"))
    if not is_account:
        context.caller.must_have(DIRECTOR)
    table = read_draft(context, table_id, parse(asked.get("draft", "[]")))
    return Draft(table, table["stored"], dispute, asked.get("ruled") or None, is_account)
