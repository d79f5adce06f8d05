"""A night with a movement, and ways to play its boards."""

from dataclasses import replace
from types import SimpleNamespace

from events.duplicate.evening import table_key
from service.usecases.callers import SCORER, Caller
from service.usecases.duplicate import evening_views, table_results
from service.usecases.duplicate.showing import show_duplicate

FOUR_SPADES = {"contract": "4S", "declarer": "N", "tricks": 10}
ONE_DOWN = FOUR_SPADES | {"tricks": 9}


def evening(api, club, pairs=10, offer="mitchell-5x3-2", **options):
    night = api.night()
    api.post(f"/nights/{night}/duplicate/movement", {"pairs": pairs, "boards": 15, "offer": offer, **options})

    def sitting(number, table):
        shown = evening_views.show_movement(club, night)["sittings"]
        return next(one for one in shown if (one["round"], one["table"]) == (number, table))

    def phone(table):
        return replace(club, caller=Caller(f"s{table}", frozenset([SCORER]), table=table_key(night, table)))

    def board(number, table, place=0):
        found = sitting(number, table)
        return {"board": found["boards"][place]["board"], "pairs": [found["ns"], found["ew"]]}

    def play(number, table):
        for place in range(len(sitting(number, table)["boards"])):
            for step in (table_results.enter_result, table_results.confirm_result):
                step(phone(table), night, table, **board(number, table, place), **FOUR_SPADES)

    def lines():
        boards = show_duplicate(club, night)["boards"]
        return [(line["board"], line["ns"], line["ew"], line["score_ns"]) for one in boards for line in one["results"]]

    return SimpleNamespace(night=night, sitting=sitting, phone=phone, board=board, play=play, lines=lines)
