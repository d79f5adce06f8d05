from tests.browser.steps.office import import_previewed, preview_file
from tests.support.pairs_night import PAIRS
from tests.support.usebio_files import board, handset, line, numbered, usebio

HANDS = "AKT62.Q4.K93.J85 J4.AKT93.T72.Q94 Q985.72.AQJ4.AT3 73.J865.865.K762"


def test_a_session_is_imported_published_and_read_board_by_board(club, desk, device):
    game = {"CONTRACT": "4S", "PLAYED_BY": "N", "LEAD": "HA"}
    first = board(1, line(1, 2, 420, TRICKS=10, **game), line(3, 4, 450, TRICKS=11, **game), line(5, 6, "A6040"))
    second = board(2, line(1, 4, 110), line(3, 6, -100), line(5, 2, -50))
    content = usebio(numbered(len(PAIRS)), first, second, hands=handset(1, HANDS))

    preview_file(desk.open(f"/{club.club}/club/import"), "tuesday.xml", content).shows("by Neuberg’s formula.")
    import_previewed(desk)
    night = club.items("/nights")[0]["id"]
    desk.open(f"/{club.club}/nights/{night}/close").tap("Publish the results").shows("Nothing has changed since.")

    reader = device().open(f"/{club.club}/results/{night}").shows("56.25%")
    reader.must_be_usable("results.night", "pairs")
    reader.tap("Ann & Bob").shows("against Cy & Di").must_be_usable("results.scorecard")
    reader.tap("1").shows("AK1062").must_be_usable("results.board")
