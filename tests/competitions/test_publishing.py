"""A competition is published in versions, and a preview says what a correction does to it."""

from tests.competitions.test_plans import FINAL, correct, rounds
from tests.support.cup import Cup
from tests.support.databases import on_sqlite
from tests.support.pages import Reader

BY_PLACE = {"formula": {"name": "ladder", "ladder": [3, 1]}}


def places(rows):
    return [(row["place"], row["name"], row["score"]) for row in rows]


def test_a_published_version_stays_until_the_next_one_says_what_changed(api):
    cup = Cup(api, "ABCD", rounds(1), FINAL, rules=BY_PLACE | {"tie_breaks": []})
    address = f"/published-competitions/{cup.id}"
    assert api.post(f"{cup.path}/publications", status=422)["rule"] == "nothing_to_publish"
    cup.play("AB CD")
    [final] = cup.play()
    api.post(f"{cup.path}/publications")
    assert api.post(f"{cup.path}/publications", status=422)["rule"] == "no_change"

    correct(cup, final, A=-1, C=1)

    assert places(api.get(address)["standings"]) == [(1, "A", "3"), (2, "C", "1"), (3, "B", "1"), (3, "D", "1")]
    assert not api.get(f"{cup.path}/publication-draft")["current"]
    assert "The published results of The Cup are outdated" in Reader(api).read(f"/nights/{cup.night}")
    api.post(f"{cup.path}/publications")
    shown = api.get(address)
    assert "Standings: C had place 2 with 1, and now has place 1 with 3." in shown["changes"]
    assert shown["checkpoint"]

    api.post(f"{cup.path}/publication-withdrawals", {"version": 2, "note": "Under appeal"})
    assert (api.get(address)["version"], api.get(address, version=2)["standings"]) == (1, [])
    assert "Under appeal" in Reader(api, None).read(f"/results/competitions/{cup.id}", version=2)
    assert api.get(f"/published/{cup.id}", 404)["rule"] == "not_published"
    assert api.get("/audit")["ok"]


@on_sqlite
def test_a_picket_knockout_runs_to_its_published_sheet_which_shows_no_chips(api):
    cup = Cup(api, "ABCDEFGH", {"kind": "knockout", "table_size": 2}, FINAL)
    cup.play("AB CD EF GH", A=-71, B=71, C=5, D=-5, E=-2, F=2, G=9, H=-9)
    assert cup.next == ("draw", "BCFG")
    cup.play("BC FG", B=3, C=-3, F=-4, G=4)
    cup.play(B=-6, G=6)
    api.post(f"{cup.path}/publications")

    shown = api.get(f"/published-competitions/{cup.id}")

    assert sorted(places(shown["standings"])) == [
        (place, name, None) for place, name in zip((1, 2, 3, 3, 5, 5, 5, 5), "GBCFADEH", strict=True)
    ]
    winners = [(table["round"], table["rows"][0]["name"]) for table in shown["stages"][0]["tables"]]
    assert winners == [(1, "B"), (1, "C"), (1, "F"), (1, "G"), (2, "B"), (2, "G")]
    assert {row["score"] for table in shown["stages"][0]["tables"] for row in table["rows"]} == {None}
    assert "Final standings The final Place Entrant 1 G 2 B" in Reader(api, None).read(
        f"/results/competitions/{cup.id}"
    )


@on_sqlite
def test_an_erased_name_leaves_a_published_competition(api):
    cup = Cup(api, ["Annabel", "Bob"], rounds(1))
    cup.play()
    api.post(f"{cup.path}/publications")

    api.post(f"/players/{cup.ids['Annabel']}/erasure")

    assert [row["name"] for row in api.get(f"/published-competitions/{cup.id}")["standings"]] == ["?", "Bob"]


@on_sqlite
def test_a_preview_says_when_a_played_cut_becomes_wrong_and_when_it_is_right_again(api):
    cup = Cup(api, "ABCD", rounds(1), FINAL)
    _, table = cup.play("AB CD", A=9, B=-9, C=4, D=-4)
    cup.play()

    def cuts(**won):
        body = {"reason": "A slip", "changes": [{"step": 0, "with": cup.chips(won)}]}
        return [
            cut
            for one in api.post(f"/tables/{table}/corrections", body, 200, preview="true")["competitions"]
            for cut in one["cuts"]
        ]

    assert cuts(C=5, D=-5) == []
    assert cuts(C=-4, D=4) == [{"round": 2, "should_have": [[cup.ids["D"]]], "should_not_have": [[cup.ids["C"]]]}]
    correct(cup, table, C=-4, D=4)
    assert cuts(C=4, D=-4) == [{"round": 2, "should_have": [], "should_not_have": []}]
