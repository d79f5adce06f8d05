import pytest

from events.books.prizes import shares
from tests.support.desk import Desk


@pytest.mark.parametrize(
    ("places", "won"),
    [
        ([1, 2, 3, 4], [1000, 500, 201, 0]),
        ([1, 1, 3, 4], [750, 750, 201, 0]),
        ([1, 2, 2, 4], [1000, 350, 350, 0]),
        ([1, 2, 3, 3], [1000, 500, 100, 100]),
        ([1, 1, 1, 1], [425, 425, 425, 425]),
        ([1, 2], [1000, 500]),
    ],
)
def test_ties_pool_their_places_and_the_club_keeps_the_remainder(places, won):
    found = shares([1000, 500, 201], {str(index): place for index, place in enumerate(places)})
    assert [found.get(str(index), 0) for index in range(len(places))] == won


@pytest.fixture
def desk(api):
    desk = Desk(api, "Ann", "Bob", "Cy")
    assert api.post(f"{desk.path}/prizes", {"amounts": [1000]}, 422)["rule"] == "no_results"
    ann, bob, cy = desk.players
    desk.table = desk.picket()
    api.act(desk.table, {"type": "result", "chips": {ann: 30, bob: 10, cy: -40}}, {"type": "end"})
    return desk


def test_awarding_again_posts_only_the_difference(api, desk):
    ann, bob, _ = desk.players
    position = api.post(f"{desk.path}/prizes", {"amounts": [1000, 400]})["position"]
    assert api.post(f"{desk.path}/prizes", {"amounts": [1000, 400]}, 422)["rule"] == "no_change"
    assert desk.reverse(position, 422)["rule"] == "not_reversible"
    api.post(f"{desk.path}/prizes", {"amounts": [800, 500]})
    assert api.balances("cash") == {ann: 800, bob: 500, "prizes": -1300}
    api.post(f"{desk.path}/prizes", {"amounts": []})
    assert api.balances("cash") == {}


def test_after_the_places_change_money_paid_becomes_a_debt(api, desk):
    ann, bob, cy = desk.players
    api.post(f"{desk.path}/prizes", {"amounts": [1000, 400], "paid": True})
    assert api.balances("cash") == {"cash-box": 1400, "prizes": -1400}
    api.act(desk.picket(), {"type": "result", "chips": {ann: -5, bob: 45, cy: -40}}, {"type": "end"})
    desk.close()
    due = api.get(f"{desk.path}/prizes")
    assert {row["player"]: row["difference"] for row in due["prizes"]} == {ann: -600, bob: 600}
    assert not due["settled"]
    api.post(f"{desk.path}/prizes/settlement")
    assert api.balances("cash") == {ann: -600, bob: 600, "cash-box": 1400, "prizes": -1400}
    assert api.post(f"{desk.path}/prizes/settlement", status=422)["rule"] == "no_change"


def test_a_correction_on_a_closed_night_settles_the_prizes_again(api, desk):
    ann, bob, cy = desk.players
    api.post(f"{desk.path}/prizes", {"amounts": [1000, 401], "paid": True})
    desk.close()
    change = {"step": 0, "with": {"type": "result", "chips": {ann: 20, bob: 20, cy: -40}}}
    api.post(f"/tables/{desk.table}/corrections", {"reason": "It was a tie", "changes": [change]})
    assert api.balances("cash") == {ann: -300, bob: 299, "cash-box": 1401, "prizes": -1400}
    assert api.get(f"{desk.path}/prizes")["lists"] == [{"game": None, "amounts": [1000, 401], "kept": 1}]
