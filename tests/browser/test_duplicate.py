"""A duplicate night whose ranking nobody posts."""

from tests.browser.steps import desk as steps
from tests.browser.steps.replay import save_correction, swap_seats
from tests.duplicate.test_counting import Pairs
from tests.support.seasons import enter, open_season


def test_the_ranking_counts_and_follows_a_correction_after_closing(club, desk):
    season, pairs = open_season(club, formula={"name": "points"}), Pairs(club).play()
    night = f"/{club.club}/nights/{pairs.night}"
    desk.open(night).shows("1 Ed +4 67").must_be_usable("nights.night", "ranked")

    # A line with a mistyped pair is noticed at Finish, and struck.
    desk.open(f"{night}/duplicate").shows("This ranking counts in the standings")
    desk.type("Board", 4).type("N-S pair", 17).type("E-W pair", 2).tap("Passed out").tap("Save the score")
    desk.tap("Play is over: show the cards").must_be_usable("duplicate.duplicate", "unnamed")
    steps.go_to(desk, "Finish").must_be_usable("closing.review", "unnamed")
    desk.tap("These pairs have scores but no players, so they count for nobody: 2, 17.")
    desk.type("Board", 4).type("N-S pair", 17).type("E-W pair", 2).tap("Replace or strike an earlier score")
    desk.type("Reason", "Mistyped").tap("Save the score")
    desk.tap("Play is over: show the cards").tap("Show the cards of every board with a score").shows("may now be seen")
    steps.close_night(steps.go_to(desk, "Finish").shows("Nothing is unfinished"))

    swap_seats(desk.open(f"/{club.club}/tables/{pairs.tables[0]}"), "Ann", "Bob")
    save_correction(desk).open(night).shows("1 Ann +4 67")

    enter(club, club.night("2026-03-21"), {pairs.players[1]: 900, pairs.players[0]: 20})
    desk.open(f"/{club.club}/seasons/{season}").shows("each table counts the opponents beaten")
    desk.must_be_usable("seasons.season", "unlike")
