"""The sample club's cup: twelve players, three rounds and a final over two extra evenings, and prizes from the fees."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from events.competitions.events import FINAL, ROUNDS
from events.competitions.plans import ChosenPlan
from events.competitions.progress import SETTLE_TIE
from events.nights.drawing import MIX
from service.usecases.books.competition_prizes import award_prizes
from service.usecases.competitions import entering
from service.usecases.competitions.competitions import change_competition, open_competition
from service.usecases.competitions.publishing import publish_competition
from service.usecases.competitions.rounds import settle_tie
from service.usecases.competitions.standings import show_progress
from service.usecases.demo.evening import MEMBERS_ONLY
from service.usecases.demo.hall import Hall
from service.usecases.nights.closing import close_night
from service.usecases.nights.door import check_in
from service.usecases.nights.nights import open_night
from service.usecases.nights.seating import draw_seating, open_seating, show_seating
from service.usecases.nights.templates import add_template
from service.usecases.tables.recording import record_action

ENTRANTS, SHARES = 12, (50, 30, 20)
SETTINGS = {"entry_fee": 500, "games": [{"game": MEMBERS_ONLY}]}
PLAN = ChosenPlan(
    game=MEMBERS_ONLY,
    stages=[{"kind": ROUNDS, "rounds": 3, "seating": MIX, "table_size": 4}, {"kind": FINAL, "top": 4}],
)


def play_cup(hall: Hall, start: datetime) -> str:
    """Play the cup on two evenings in a row. One entrant withdraws after the first."""
    players, director = hall.random.sample(hall.members[2:], ENTRANTS), hall.director
    template = add_template(director, "Cup evening", settings=SETTINGS)["id"]
    first = _open_evening(hall, start, template, players)
    cup = open_competition(director, "Sample Cup", [first], plan=PLAN)["id"]
    entrants = entering.enter(director, cup, [[player] for player in players])["entrants"]
    award_prizes(hall.treasurer, cup, percentages=SHARES)
    _play_two_rounds(hall, cup, first)
    close_night(hall.treasurer, first)

    second = _open_evening(hall, start + timedelta(days=1), template, players[:-1])
    change_competition(director, cup, nights=[first, second])
    entering.withdraw(director, cup, entrants[-1])
    _play_two_rounds(hall, cup, second)
    award_prizes(hall.treasurer, cup, percentages=SHARES, paid=True)
    publish_competition(director, cup)
    close_night(hall.treasurer, second)
    return cup


def _open_evening(hall: Hall, start: datetime, template: str, players: Sequence[str]) -> str:
    hall.wait_until(start)
    night = open_night(hall.director, start.date(), template=template)["id"]
    for player in players:
        hall.wait(60)
        check_in(hall.treasurer, night, player, fee="paid")
    return night


def _play_two_rounds(hall: Hall, cup: str, night: str) -> None:
    director = hall.director
    for _ in range(2):
        if show_progress(director, cup)["next"]["kind"] == SETTLE_TIE:
            settle_tie(director, cup)
        seating = draw_seating(director, night, competition=cup)["id"]
        tables = open_seating(director, seating)["tables"]
        hall.wait(45 * 60)
        for table, drawn in zip(tables, show_seating(director, seating)["tables"], strict=True):
            # A category scores only from five points up.
            points = {
                player["id"]: {"hat": hall.random.randint(1, 9), "tea": hall.random.randint(5, 12)}
                for player in drawn["players"]
            }
            record_action(director, table, {"type": "result", "points": points})
            record_action(director, table, {"type": "end"})
