from tests.support.members import dealt_table
from tests.support.seasons import enter_order


def test_a_member_gets_a_slip_replays_a_table_and_disputes_it(device, club):
    table = dealt_table(club, scoring="duplicate")
    for board, score in ((2, 620), (3, -100)):
        club.post(f"/nights/{table.night}/duplicate/results", {"board": board, "ns": "1", "ew": "2", "score_ns": score})
    club.post(f"/nights/{table.night}/duplicate/pairs", {"pair": "1", "players": table.players[::2]})
    for day, order in (("01", table.players), ("07", table.players[::-1])):
        enter_order(club, club.night(f"2026-03-{day}"), *order)
    club.post(f"/players/{table.west}/link")
    desk = device().holding(club.club, "staff", club.token).open(f"/{club.club}/nights/{table.night}/close")
    desk.tap("Close the night").shows("The night's checkpoint").must_be_usable("closing.review", "signed")
    desk.open(f"/{club.club}/club/members").type("Tables of a game before a rating shows", "0").tap("Save")
    desk.shows("A rating needs from 1").type("Tables of a game before a rating shows", "2").tap("Save")
    desk.must_be_usable("members.show_terms")
    desk.open(f"/{club.club}/roster/{table.north}").tap("Statistics").must_be_usable("members.statistics")
    desk.open(f"/{club.club}/roster").tap("Print personal links").must_be_usable("members.choose_links")
    desk.tap("Tick every member").tap("Make the slips").shows("Links that are in use will stop working: 1.")
    desk.tap("Yes, save it").shows("Print them before you leave")
    assert (desk.page.locator(".link-slip .qr").count(), desk.sheets()) == (4, [1, 1])
    token = desk.page.locator(".link-slip", has_text="North").locator("code").inner_text().rpartition("/")[2]

    phone = device().open(f"/{club.club}/me/{token}").shows("With South.").must_be_usable("personal.results", "played")
    phone.tap("Statistics").shows("Slams made").shows("±").must_be_usable("own_play.statistics")
    phone.tap("Results", ".tabs").tap("Bridge: Place 1 of 3 pairs").shows("Your scorecard: North & South")
    phone.must_be_usable("own_play.night")
    phone.tap("2", ".traveller").must_be_usable("own_play.board")
    phone.open(f"/{club.club}/me/nights/{table.night}").tap("Check it now").shows("This checkpoint is genuine")
    phone.open(f"/{club.club}/me{table.path}").shows("Against East, West.").must_be_usable("own_play.table")
    phone.tap("Replay from your seat").tap("Next").tap("Next").shows("Step 2 of").must_be_usable("own_play.replay")
    phone.tap("Dispute this step").type("What is disputed?", "Wrong table").tap("Raise the dispute")
    phone.tap("Withdraw your dispute").type("What is disputed?", "I bid six").tap("Raise the dispute")
    phone.shows("Waiting for the director")

    _, dispute = club.items("/disputes")
    club.post(f"/disputes/{dispute['id']}/rulings", {"kind": "stands", "reason": "The slip says seven"})
    phone.open(f"/{club.club}/me{table.path}").shows("Ruled on").shows("The slip says seven")
