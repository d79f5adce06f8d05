"""The History page: who entered what, and when."""

from flask import render_template
from flask.typing import ResponseReturnValue

from events.books.events import BOOK_ENTRY, COUNT_EXPLAINED, COUNT_TAKEN
from events.competitions.events import COMPETITION_PUBLISHED
from events.standings.events import PUBLICATION_MADE, PUBLICATION_WITHDRAWN
from service.pages import forms
from service.pages.routing import Pages
from service.pages.shown_page import url_for
from service.pages.visitor import current_context
from service.usecases.history.history import PHONES, Filters, HistoryLine, show_history
from service.usecases.history.reader import SeenEvent

blueprint = Pages("history")

# By the first word of an event's type: the page about its stream, and the argument that takes the stream's id.
_STREAM_PAGES = {
    "player": ("roster_page.player", "player_id"),
    "dispute": ("disputes_page.case", "dispute_id"),
    "season": ("seasons_page.season", "season_id"),
    "competition": ("competitions_page.standings", "competition_id"),
}
_NIGHT_PAGES = {"duplicate": "duplicate_page.duplicate"}
_CLUB_PAGES = {
    "club": "club_page.overview",
    "key": "club_page.keys",
    "night_template": "nights_page.index",
    "books": "money_page.month",
    "bank": "bank_page.overview",
    "year": "books_page.overview",
}


@blueprint.get("/history")
def history() -> ResponseReturnValue:
    filters = Filters(
        night=forms.optional_text("night"),
        player=forms.optional_text("player"),
        table=forms.optional_text("table"),
        kind=forms.optional_text("kind"),
        actor=forms.optional_text("by"),
        until=forms.date("until") if forms.given("until") else None,
        details=forms.given("details"),
    )
    before = forms.optional_whole("before")
    shown = show_history(current_context(), filters, before)
    return render_template(
        "history/history.html", shown=shown, filters=filters, before=before, address_of=_address_of, PHONES=PHONES
    )


def _address_of(line: HistoryLine) -> str | None:
    """Find the page on which a line's entry, table, night or player is."""
    event = line["event"]
    word = event["type"].partition(".")[0]
    if address := _entry_address(event):
        return address
    if word in _STREAM_PAGES:
        endpoint, argument = _STREAM_PAGES[word]
        return url_for(endpoint, **{argument: event["stream"]})
    if table := event["table"]:
        if event["embargoed"]:  # a replay would show the score that this line holds back
            return None
        is_in_replay = word == "table" and event["stream"].endswith(table)
        return url_for("replay_page.replay", table_id=table, position=event["position"] if is_in_replay else None)
    if event["night"]:
        return url_for(_NIGHT_PAGES.get(word, "nights_page.night"), night_id=event["night"])
    return url_for(_CLUB_PAGES[word]) if word in _CLUB_PAGES else None


def _entry_address(event: SeenEvent) -> str | None:
    """Find the page of an event that has one to itself."""
    data = event["data"]
    if event["type"] == BOOK_ENTRY.name:
        return url_for("books_page.entry", position=event["position"])
    if event["type"] in (COUNT_TAKEN.name, COUNT_EXPLAINED.name):
        return url_for("counts_page.count", position=data.get("count", event["position"]))
    if event["type"] in (PUBLICATION_MADE.name, PUBLICATION_WITHDRAWN.name) and event["night"]:
        return url_for("results_page.night", night_id=event["night"], version=data["version"])
    if event["type"] in (COMPETITION_PUBLISHED.name, PUBLICATION_WITHDRAWN.name):
        competition = data.get("competition") or data["night"]
        return url_for("competition_results_page.published", competition_id=competition, version=data["version"])
    return None
