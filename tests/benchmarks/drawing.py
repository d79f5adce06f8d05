"""Drawing seats for the largest field, through the API, late in a long night."""

import time
from random import Random

from tests.benchmarks.measuring import Figure, seconds
from tests.support.api import Api

PEOPLE, ROUNDS = 300, 8
TABLES = [{"game": "picket", "people": 4}] * (PEOPLE // 4)
WISHES = {"mixed": {"method": "mix"}, "by standing, no rematches": {"method": "standing", "rematches": False}}


def run(bench):
    with bench.new_installation() as installation:
        api, random = Api.for_new_club(installation), Random(1)
        night = api.night()
        for player in api.players(*(f"Member {number}" for number in range(PEOPLE))):
            api.post(f"/nights/{night}/check-ins", {"player": player})
        taken = {name: [] for name in WISHES}
        for _ in range(ROUNDS):
            for name, wish in WISHES.items():
                body = {"tables": TABLES, **wish}
                taken[name].append(seconds(api.post, f"/nights/{night}/seatings", body, clock=time.process_time))
            _play(api, night, random)
        for name, times in taken.items():
            detail = f"CPU time, the slowest of {ROUNDS} rounds"
            yield Figure(f"A draw for {PEOPLE}, {name}", max(times), "s", most=2, detail=detail)


def _play(api, night, random):
    seating = api.post(f"/nights/{night}/seatings", {"tables": TABLES})["id"]
    api.post(f"/seatings/{seating}/open")
    for table in api.get(f"/seatings/{seating}")["tables"]:
        winner, loser = (player["id"] for player in random.sample(table["players"], 2))
        chips = random.randint(1, 9)
        api.act(table["table"], {"type": "result", "chips": {winner: chips, loser: -chips}}, {"type": "end"})
