"""A cup for 32 over two evenings, run from the desk. Only the tables' results come through the API.

Members Only lets each player's points be chosen freely, so the hand calculation holds whatever the draw.

                round 1   2   3   4   total
    Ann            20  20  20  20      80
    Céline        (5)  22  22  22      71   enters late, and gets the lowest score of round 1
    Bob            30  30 (5) (5)      70   withdraws, gets the lowest score, and makes no cut
    Dmitri         18  17  16  15      66
    Edith          15  15  15  15      60   level with Farid for the fourth seat of the final, and loses the play-off
    Farid          15  15  15  15      60
    Hugo           20  12  12  12      56   above Greta by the best round
    Greta          14  14  14  14      56
    the other 24  5..28  5   5   5  20..43

The fees are 32 + 31 times 5, or 315. Half is 157.50, 30% is 94.50, and 20% is 63.
"""

import re

from tests.browser.steps import desk as steps

FIRST_NAMES = ("Ida", "Jack", "Kim", "Leo", "Mina", "Noel", "Olga", "Piet")
OTHERS = [f"{first} {last}" for last in ("Moss", "Shaw", "Vidal") for first in FIRST_NAMES]
POINTS = {
    "Ann": (20, 20, 20, 20, 25),
    "Bob": (30, 30),
    "Céline": (None, 22, 22, 22, 15),
    "Dmitri": (18, 17, 16, 15, 30),
    "Edith": (15, 15, 15, 15),
    "Farid": (15, 15, 15, 15, 20),
    "Greta": (14, 14, 14, 14),
    "Hugo": (20, 12, 12, 12),
    **{name: (5 + count, 5, 5, 5) for count, name in enumerate(OTHERS)},
}
FINALISTS = [("Dmitri", 30), ("Ann", 25), ("Farid", 20), ("Céline", 15)]
REST = [("Hugo", 56), ("Greta", 56), *zip(reversed(OTHERS), range(43, 19, -1), strict=True)]


def open_evening(desk, club, date):
    desk.open(f"/{club.club}/nights").tap("Open a night on another date").type("Date", date).tap("Open the night")
    return re.search("/nights/([^/]+)", desk.page.url)[1]


def play_round(desk, club, night, number, names):
    """From the desk's button that draws it. Gives each player's table."""
    desk.tap("Draw the final" if number == 5 else f"Draw round {number}").tap("Open the tables")
    desk.tap("Start the clock at 40 min").shows("Pause")
    tables = {}
    for table in club.items("/tables", night=night):
        if table["status"] != "finished":
            points = {player: {"tea": POINTS[names[player]][number - 1]} for player in table["players"]}
            club.act(table["id"], {"type": "result", "points": points}, {"type": "end"})
            tables |= {names[player]: table["id"] for player in table["players"]}
    return tables


def places_shown(device, rows):
    lines = (
        re.match(r"(\d+)\s+(\D+?)\s*(?:\n\D*)?(\d+)\s*$", text) for text in device.page.locator(rows).all_inner_texts()
    )
    return [(int(line[1]), line[2], int(line[3])) for line in lines]


def in_order(*scores):
    return [(place, name, score) for place, (name, score) in enumerate(scores, start=1)]


def test_a_cup_over_two_evenings_comes_out_as_it_does_by_hand(club, desk, device):
    names = dict(zip(club.players(*POINTS), POINTS, strict=True))
    first = open_evening(desk, club, "2026-03-10")
    steps.choose_settings(desk, ["Members Only"], fee="5")
    desk.tap("Competitions").tap("New competition").tap("Members Only").tap("Next")
    desk.type("Name of the competition", "The Spring Cup").tap("10 March 2026").type("Minutes to a round", 40)
    desk.type("Number of rounds", 4, "#stage-1").tap("Breaking ties").choose(
        "Tie-break 1", "the best round, then the next best"
    )
    for number in (2, 3, 4):
        desk.choose(f"Tie-break {number}", "nothing more")
    desk.must_be_usable("plans.plan").tap("Open the competition").tap("Choose the entrants")
    cup = desk.page.url.removesuffix("/entrants")
    desk.page.locator("#roster label:not(:has-text('Céline')) input").evaluate_all(
        "(all) => all.forEach((box) => box.click())"
    )
    desk.tap("Enter them").shows("Entered: 31.").must_be_usable("entrants.entrants").tap("Paid").tap("Check them in")
    play_round(desk, club, first, 1, names)

    steps.check_in(steps.go_to(desk, "Door"), "Céline")
    steps.go_to(desk, "Tables").tap("Here, and not entered: Céline.").tap("Enter those who are here")
    play_round(desk, club, first, 2, names)
    steps.close_night(steps.go_to(desk, "Finish"))

    second = open_evening(desk, club, "2026-03-17")
    steps.go_to(desk, "Tables").tap("Play it on 17 March 2026").tap("Check the entrants in")
    desk.tap("Bob", "#entrants").must_be_usable("entrants.entrant").tap("Withdraw from the competition")
    desk.tap("Paid").tap("Check them in").shows("Checked in: 31.")
    play_round(desk, club, second, 3, names)
    fourth_round = play_round(desk, club, second, 4, names)
    desk.tap("Settle the tie").shows("level. Places left for them: 1.").must_be_usable("competitions.standings")
    desk.choose("Number 1, who goes on", "Farid").type("How it was decided", "A play-off").tap("Save the order")
    play_round(desk, club, second, 5, names)

    steps.publish(desk.tap("Publish the results", "#night")).must_be_usable("competition_results.review")
    steps.go_to(desk, "Prizes").tap("Prizes as shares of the entry fees")
    for place, share in enumerate((50, 30, 20), start=1):
        desk.type(f"Place {place}, %", share)
    desk.tap("Save the prizes", "#shares")
    awarded = [row.split() for row in desk.page.locator("#awarded tbody tr").all_inner_texts()]
    assert [(row[1], row[-1]) for row in awarded] == [("Dmitri", "157.50"), ("Ann", "94.50"), ("Farid", "63.00")]
    desk.open(cup)
    assert places_shown(desk, ".standing summary") == in_order(*FINALISTS, ("Bob", 70), ("Edith", 60), *REST)
    steps.close_night(desk.open(f"/{club.club}/nights/{second}/close"))

    # The next day, Edith's slip turns up. She scored 16 in round 4.
    desk.open(f"/{club.club}/tables/{fourth_round['Edith']}/correct").page.locator(".entries a").last.click()
    edith = next(player for player, name in names.items() if name == "Edith")
    desk.tap("Edith").page.locator(f"input[name*='{edith}'][name$='tea']").fill("16")
    desk.tap("Preview").shows("this changes who should have played in round 5").shows("Should have played: Edith")
    desk.tap("Checked against the slip.").open(cup).shows("Edith should have played in round 5, and not Farid.")
    assert places_shown(desk, ".standing summary") == in_order(*FINALISTS, ("Bob", 70), ("Edith", 61), *REST)
    steps.go_to(desk, "Rounds").shows("The tie was broken by the best round").must_be_usable("competitions.stages")
    desk.tap("Competitions").shows("Published results outdated").must_be_usable("competitions.listing")
    desk.tap("The Spring Cup").tap("The published results of The Spring Cup are outdated. See what has changed.")
    steps.publish(desk, 2)

    reader = (
        device().open(f"/{club.club}/results").tap("The Spring Cup").must_be_usable("competition_results.published")
    )
    reader.shows("Edith had place 6 with 60, and now has place 6 with 61.").shows("who would have played in round 5")
    assert reader.sheets() == [1, 1]
    assert club.get("/audit")["ok"]
