"""Competitions with a plan. Every expected figure is a hand calculation."""

from collections import Counter
from string import ascii_uppercase

import pytest

from tests.support.corrections import result
from tests.support.cup import Cup
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.records import seat
from tests.support.seasons import enter

END = {"type": "end"}


def rounds(count, **more):
    return {"kind": "rounds", "rounds": count, "table_size": 2, **more}


FINAL = {"kind": "final", "top": 2}


def correct(cup, table, **won):
    changes = [{"step": 0, "with": cup.chips(won)}]
    cup.api.post(f"/tables/{table}/corrections", {"reason": "A slip", "changes": changes})


def test_a_final_decides_the_top_places_and_half_the_score_carries(api):
    cup = Cup(api, "ABCD", rounds(2), FINAL | {"carry": 50})
    cup.play("AB CD", A=10, B=-10, C=4, D=-4)
    cup.play("AC BD", A=1, C=-1, B=2, D=-2)
    assert cup.standings() == {"A": (1, 11), "C": (2, 3), "D": (3, -6), "B": (4, -8)}
    assert cup.next == ("draw", "AC")

    cup.play(A=-30, C=30)

    assert cup.standings() == {"C": (1, 31.5), "A": (2, -24.5), "D": (3, -6), "B": (4, -8)}
    assert cup.standings("chips", "tables")["A"] == (-19, 3)
    assert cup.next == ("finished", "")
    assert cup.draw(422)["rule"] == "competition_over"
    assert api.get("/audit")["ok"]


@on_sqlite
def test_byes_late_entries_and_withdrawals_get_their_stated_scores(api):
    scores = {"bye": 3, "late": "average", "absent": "lowest"}
    cup = Cup(api, "ABCD", rounds(3), scores=scores, entered=["A", "B", "C"])
    cup.play("AB", A=5, B=-5)
    cup.enter("D")
    cup.play("AC BD", A=2, C=-2, B=7, D=-7)
    cup.of("A", "withdrawal")
    cup.play("CD", C=1, D=-1)

    assert cup.standings() == {"A": (1, 6), "B": (2, 5), "C": (3, 2), "D": (4, -8)}
    hows = {name: [one["how"] for one in own] for name, (own,) in cup.standings("rounds").items()}
    assert (hows["A"], hows["D"]) == (["played", "played", "absent"], ["late", "played", "played"])


@on_sqlite
def test_nobody_gets_a_second_bye_before_all_have_had_one(api):
    cup = Cup(api, "ABCDE", rounds(7, seating="standing"))
    byes = [set("ABCDE").difference(*cup.play().values()).pop() for _ in range(7)]

    assert sorted(byes[:5]) == list("ABCDE")
    assert byes[5] != byes[6]


@on_sqlite
def test_a_tie_at_the_cut_goes_by_the_tie_breaks_and_then_waits_for_the_director(api):
    cup = Cup(api, "ABCDEF", rounds(1), FINAL)
    tables = list(cup.play("AB CD EF", A=9, B=-9, C=4, D=-4, E=4, F=-4))
    assert cup.next == ("settle_tie", "A")
    assert cup.draw(422)["rule"] == "tie_open"
    assert api.post(f"{cup.path}/ties", {"order": [cup.entrants["B"]]}, 422)["rule"] == "no_tie"

    api.post(f"{cup.path}/ties", {"order": [cup.entrants["C"]]})
    api.post(f"{cup.path}/ties", {"order": [cup.entrants["E"]], "reason": "The other one"})
    assert cup.next == ("draw", "AE")

    correct(cup, tables[1], C=5, D=-5)
    assert cup.next == ("draw", "AC")


@on_sqlite
def test_a_lot_settles_a_tie_from_which_someone_has_withdrawn(api):
    cup = Cup(api, "ABCDEFGH", rounds(1), FINAL)
    cup.play("AB CD EF GH", A=4, B=-4, C=4, D=-4, E=4, F=-4, G=4, H=-4)
    cup.of("A", "withdrawal")

    api.post(f"{cup.path}/ties")

    assert cup.next in {("draw", pair) for pair in ("CE", "CG", "EG")}


@on_sqlite
def test_a_correction_after_the_cut_says_so_and_moves_no_seat(api):
    cup = Cup(api, "ABCD", rounds(1), FINAL)
    tables = list(cup.play("AB CD", A=9, B=-9, C=4, D=-4))
    cup.play(A=1, C=-1)

    correct(cup, tables[1], C=-4, D=4)

    [wrong] = cup.progress["wrong_cuts"]
    assert wrong["message"].startswith("By today's results D should have played in round 2, and not C.")
    assert cup.standings() == {"A": (1, 1), "C": (2, -1), "D": (3, 4), "B": (4, -9)}


@on_sqlite
def test_a_draw_that_a_correction_or_a_withdrawal_has_overtaken_does_not_open(api):
    cup = Cup(api, "ABCD", rounds(1), FINAL)
    cup.play("AB CD", A=9, B=-9, C=4, D=-4)
    drawn = cup.draw()["id"]
    cup.of("C", "withdrawal")

    assert api.post(f"/seatings/{drawn}/open", status=409)["rule"] == "not_in_round"
    cup.play(A=1, D=-1)
    cup.of("C", "withdrawal", {"withdrawn": False})
    assert cup.progress["wrong_cuts"] == []


@on_sqlite
@pytest.mark.parametrize(
    ("size", "go_on", "entrants"), [(2, 1, 2), (2, 1, 6), (2, 1, 9), (4, 2, 9), (4, 1, 11), (3, 1, 7)]
)
def test_a_knockout_plays_down_to_one_final_table(api, size, go_on, entrants):
    names = ascii_uppercase[:entrants]
    stages = [{"kind": "knockout", "table_size": size, "go_on": go_on}] + [{"kind": "final", "top": size}] * (
        entrants > 2
    )
    cup = Cup(api, names, *stages)
    left = set(names)
    while cup.next[0] == "draw":
        assert set(cup.next[1]) <= left
        left = set(cup.next[1])
        tables = cup.play()

    assert (cup.next[0], len(left), len(tables)) == ("finished", size, 1)
    places = {name: place for name, (place,) in cup.standings("place").items()}
    assert [places[name] for name in sorted(left)] == list(range(1, size + 1))
    assert places["A"] == 1
    assert cup.progress["wrong_cuts"] == []


@on_sqlite
def test_partners_sit_opposite_and_score_as_one(api):
    cup = Cup(api, "ABCDEFGHX", {"kind": "rounds"}, game="bridge", partners=True, entered=["AB", "CD", "EF", "GH"])
    cup.of("A", "substitutes", {"player": cup.ids["X"], "instead_of": cup.ids["B"]})
    for table, names in cup.open_round().items():
        assert {"".join(sorted(names[side::2])) for side in (0, 1)} <= {"AX", "CD", "EF", "GH"}
        players = [cup.ids[name] for name in names]
        api.act(table, seat(players), result("1NT", cup.ids[min(names)], 7 + ("A" in names)), END)

    standings = cup.standings()
    assert standings["A"] == standings["B"] == (1, 170)
    assert sorted(Counter(standings.values()).items()) == [((1, 170), 2), ((2, 140), 2), ((3, -140), 2), ((4, -170), 2)]


@on_sqlite
def test_partnerships_all_meet_once_before_a_rematch_is_reported(api):
    stage = {"kind": "rounds", "rounds": 4, "seating": "mix"}
    cup = Cup(api, "ABCDEFGH", stage, game="bridge", partners=True, entered=["AB", "CD", "EF", "GH"])
    reported = []
    for _ in range(4):
        seating = f"/seatings/{cup.draw()['id']}"
        reported.append([table["repeats"] for table in api.get(seating)["tables"]])
        for table in api.post(f"{seating}/open")["tables"]:
            api.act(table, END)

    assert reported == [[0, 0], [0, 0], [0, 0], [1, 1]]


@on_sqlite
def test_a_void_table_is_scored_as_a_bye_until_it_is_played_again(api):
    cup = Cup(api, "ABCD", rounds(2), scores={"bye": 1})
    spoilt = next(iter(cup.play("AB CD", A=9, B=-9, C=4, D=-4)))
    again = api.table(cup.night, "picket", [cup.ids["A"], cup.ids["B"]])
    api.act(again, cup.chips({"A": -6, "B": 6}), END)
    assert api.post(f"{cup.path}/rounds/1/tables", {"table": again}, 422)["rule"] == "entered_twice"
    api.post(f"/tables/{spoilt}/rulings", {"kind": "void", "whole_table": True, "step": 0, "reason": "A short pack"})
    assert cup.standings("score")["A"] == (1,)

    api.post(f"{cup.path}/rounds/1/tables", {"table": again})

    assert cup.standings() == {"B": (1, 6), "C": (2, 4), "D": (3, -4), "A": (4, -6)}


@on_sqlite
def test_a_round_opened_by_mistake_is_taken_back_and_drawn_again(api):
    cup = Cup(api, "ABCD", rounds(1))
    cup.open_round()
    size = api.size()
    assert (cup.draw(422)["rule"], api.size()) == ("round_in_play", size)

    api.post(f"{cup.path}/rounds/1/strike", {"reason": "Too early"})

    cup.play("AB CD", A=2, B=-2, C=1, D=-1)
    assert cup.standings("score", "tables") == {"A": (2, 1), "C": (1, 1), "D": (-1, 1), "B": (-2, 1)}


@on_sqlite
def test_someone_entered_again_under_a_second_name_is_one_entrant_once_merged(api):
    cup = Cup(api, "ABCDZ", rounds(2), entered="ABCD")
    cup.play("AB CD", A=5, B=-5, C=1, D=-1)
    cup.leave("A")
    cup.enter("Z")
    cup.play("ZC BD", Z=3, C=-3, B=1, D=-1)

    api.post(f"/players/{cup.ids['Z']}/merge", {"into": cup.ids["A"]})

    assert cup.standings("score") == {"A": (8,), "C": (-2,), "D": (-2,), "B": (-4,)}


@on_sqlite
def test_bad_entries_and_plans_get_the_reason_and_store_nothing(api):
    cup = Cup(api, "ABCDE", rounds(2), FINAL, entered="ABCD")
    cup.play()
    size = api.size()

    def changing(*stages):
        return api.post(f"{cup.path}/changes", {"plan": {"game": "picket", "stages": stages}}, 422)["rule"]

    assert cup.enter("E", "E", status=422)["rule"] == "repeated_player"
    assert cup.enter("E", "A", status=422)["rule"] == "entered_twice"
    assert cup.enter("EA", status=422)["rule"] == "entrant_size"
    assert cup.of("A", "substitutes", {"player": cup.ids["B"]}, 422)["rule"] == "entered_twice"
    assert changing(rounds(2), rounds(1, top=5)) == "cut_too_large"
    assert changing(rounds(2), rounds(1, top=2), rounds(1, top=3)) == "cut_too_large"
    assert changing(rounds(2), FINAL, rounds(1)) == "bad_stage"
    assert changing({"kind": "knockout"}) == "stage_begun"
    assert changing(rounds(2, table_size=40)) == "table_size"
    assert api.post(f"{cup.path}/changes", {"nights": []}, 422)["rule"] == "night_played"
    assert api.size() == size


@on_sqlite
@pytest.mark.parametrize("game", ["bridge", "card-lotto", "members-only", "picket", "shif-shof-shum"])
@pytest.mark.parametrize("preset", ["mixed", "swiss", "cup", "knockout"])
def test_every_preset_draws_a_first_round_of_every_game(api, game, preset):
    cup = Cup(api, ascii_uppercase[:13], game=game, preset=preset)

    seated = [name for names in cup.open_round().values() for name in names]

    assert 0 < len(seated) == len(set(seated))
    assert cup.next[0] == "play"


@on_sqlite
def test_a_knockout_that_would_send_nobody_home_goes_straight_to_its_final(api):
    cup = Cup(api, "ABCD", preset="knockout")

    cup.play()
    api.post(f"{cup.path}/publications")

    assert cup.next == ("finished", "")
    assert cup.standings() == {"A": (1, 3), "B": (2, 1), "C": (3, -1), "D": (4, -3)}
    assert "Knockout" not in Reader(api).read(f"/results{cup.path}")


@on_sqlite
def test_a_play_off_parts_the_losers_of_a_knockouts_semi_finals(api):
    cup = Cup(api, "ABCD", {"kind": "knockout", "table_size": 2})
    cup.play("AB CD")
    cup.play()

    api.post(f"{cup.path}/ties", {"order": [cup.entrants["D"]]})

    assert cup.standings("place") == {"A": (1,), "C": (2,), "D": (3,), "B": (4,)}


@on_sqlite
def test_a_substitutes_table_counts_for_the_partner_who_was_replaced(api):
    cup = Cup(api, "ABCDX", {"kind": "rounds"}, partners=True, entered=["AB", "CD"])
    cup.of("A", "substitutes", {"player": cup.ids["X"], "instead_of": cup.ids["B"]})

    cup.play(A=5, X=1, C=-2, D=-4)

    assert cup.standings("tables", "chips") == {"A": (1, 5), "B": (1, 1), "C": (1, -2), "D": (1, -4)}


@on_sqlite
def test_nobody_plays_for_two_entrants_in_one_round(api):
    cup = Cup(api, "ABCDX", rounds(3), entered="ABCD")
    cup.of("A", "substitutes", {"player": cup.ids["X"], "first": 3, "last": 3})
    assert cup.of("B", "substitutes", {"player": cup.ids["X"]}, 422)["detail"] == "X already plays in round 3."

    cup.of("D", "withdrawal")
    cup.of("B", "substitutes", {"player": cup.ids["D"]})
    cup.of("D", "withdrawal", {"withdrawn": False})

    assert cup.draw(422)["rule"] == "entered_twice"


@on_sqlite
def test_a_plan_whose_tables_could_not_be_seated_is_refused(api):
    def planning(*stages, **more):
        return api.post("/competitions", {"name": "Cup", "plan": {"game": "bridge", "stages": stages, **more}}, 422)

    assert planning({"kind": "rounds", "table_size": 6}, partners=True)["rule"] == "table_size"
    assert planning({"kind": "rounds"}, {"kind": "rounds", "top": 3})["field"] == "top"
    assert planning({"kind": "knockout", "go_on": 2})["rule"] == "bad_stage"


@on_sqlite
def test_results_from_paper_end_the_table_whose_place_they_take(api):
    cup = Cup(api, "ABCD", {"kind": "knockout", "table_size": 2})
    unscored, other = cup.open_round("AB CD")
    api.act(other, cup.chips({"C": 1, "D": -1}), END)
    paper = enter(api, cup.night, {cup.ids["A"]: -3, cup.ids["B"]: 3}, "chips", "picket")

    api.post(f"{cup.path}/rounds/1/tables", {"table": paper, "instead_of": unscored})

    assert [sorted(names) for names in cup.open_round().values()] == [["B", "C"]]


@on_sqlite
def test_a_competition_is_not_cancelled_while_its_results_are_public(api):
    cup = Cup(api, "ABCD", rounds(1))
    cup.play()
    api.post(f"{cup.path}/publications")

    assert api.post(f"{cup.path}/changes", {"cancelled": True}, 422)["rule"] == "night_published"
    api.post(f"{cup.path}/publication-withdrawals", {"version": 1, "note": "Called off"})
    api.post(f"{cup.path}/changes", {"cancelled": True})


@on_sqlite
@pytest.mark.parametrize("last", [FINAL, {"kind": "knockout", "top": 2, "table_size": 2}], ids=["final", "knockout"])
def test_a_void_final_waits_to_be_played_again(api, last):
    cup = Cup(api, "ABCD", rounds(1), last)
    cup.play("AB CD", A=9, B=-9, C=4, D=-4)
    [final] = cup.play(A=1, C=-1)

    api.post(f"/tables/{final}/rulings", {"kind": "void", "whole_table": True, "step": 0, "reason": "A short pack"})

    assert (cup.next, cup.draw(422)["rule"]) == (("replay", "AC"), "final_void")
    assert "Play the final again" in Reader(api).read(cup.path)
    api.post(f"{cup.path}/rounds/2/strike", {"reason": "The final counted for nobody."})
    cup.play(A=-2, C=2)
    assert (cup.next, list(cup.standings())) == (("finished", ""), list("CADB"))


@on_sqlite
def test_a_semi_final_that_was_not_played_waits_for_the_director(api):
    cup = Cup(api, "ABCDEFGH", {"kind": "knockout", "table_size": 2}, FINAL)
    cup.play("AB CD EF GH", A=5, B=-5, C=3, D=-3, E=2, F=-2, G=1, H=-1)  # the tie-breaks would favour G over E
    played, unplayed = cup.open_round("AC EG")
    api.act(played, cup.chips({"A": 1, "C": -1}), END)

    api.act(unplayed, END)

    assert cup.next == ("settle_tie", "A")
    assert "counts for nobody" in cup.progress["next"]["message"]
    api.post(f"{cup.path}/ties", {"order": [cup.entrants["E"]]})
    cup.play(A=1, E=-1)
    assert [cup.standings("place")[name] for name in "AECG"] == [(1,), (2,), (3,), (3,)]


@on_sqlite
def test_a_round_has_the_competitions_number_on_a_later_night(api):
    cup = Cup(api, "ABC", rounds(3))
    cup.play()
    first, cup.night = cup.night, api.night("2026-03-21")
    api.post(f"{cup.path}/changes", {"nights": [first, cup.night]})
    cup.arrive(*"ABC")
    cup.play()

    [table] = cup.open_round()

    assert "Table 1, round 3" in Reader(api).read(f"/tables/{table}")
    assert "Table 1 Round 3" in Reader(api).read(f"/nights/{cup.night}/cards")
    assert [one["round"] for one in api.items(f"/nights/{cup.night}/tables")] == [2, 3]
    assert sorted(seat["physical_number"] or 0 for seat in api.items(f"/nights/{cup.night}/seats")) == [0, 1, 1]
    assert api.get("/audit")["ok"]
