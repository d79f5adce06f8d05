from tests.support.pairs_night import PAIRS
from tests.support.usebio_files import board, handset, line, numbered, usebio

HANDS = "AKT62.Q4.K93.J85 J4.AKT93.T72.Q94 Q985.72.AQJ4.AT3 73.J865.865.K762"


def test_a_session_is_imported_published_and_read_board_by_board(club, desk, device, tmp_path):
    game = {"CONTRACT": "4S", "PLAYED_BY": "N", "LEAD": "HA"}
    first = board(1, line(1, 2, 420, TRICKS=10, **game), line(3, 4, 450, TRICKS=11, **game), line(5, 6, "A6040"))
    second = board(2, line(1, 4, 110), line(3, 6, -100), line(5, 2, -50))
    path = tmp_path / "tuesday.xml"
    path.write_bytes(usebio(numbered(len(PAIRS)), first, second, hands=handset(1, HANDS)))

    desk.open(f"/{club.club}/club/import").page.get_by_label("File", exact=True).set_input_files(path)
    desk.tap("Preview").shows("A short board is scaled up by Neuberg’s formula.").tap("Import")
    desk.shows("tuesday.xml has been imported", "body")
    night = club.items("/nights")[0]["id"]
    desk.open(f"/{club.club}/nights/{night}/close").tap("Publish the results").shows("Nothing has changed since.")

    reader = device().open(f"/{club.club}/results/{night}").shows("56.25%")
    reader.must_be_usable("results.night", "pairs")
    reader.tap("1 Ann & Bob").shows("against Cy & Di").must_be_usable("results.scorecard")
    reader.tap("1").shows("AK1062").must_be_usable("results.board")
