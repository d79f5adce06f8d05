"""A pad in the engine that iPhones use."""

from tests.support.bad_link import bad_link
from tests.support.records import seat
from tests.support.webkit import webkit


def test_a_result_a_queue_and_an_undo_in_webkit(club, hall, tmp_path):
    anna, boris, *_ = people = club.players("Anna", "Boris", "Clara", "Dmitri")
    table = club.table(club.night(), "bridge", people)
    club.act(table, seat(people))

    def contracts():
        return [hand["contract"] for hand in club.get(f"/tables/{table}")["hands"]]

    def enter(level, strain, declarer, tricks):
        for name, value in {
            "contract+level": level,
            "contract+strain": strain,
            "declarer": declarer,
            "tricks#": tricks,
        }.items():
            phone.tap(f'#result [name="{name}"][value="{value}"]')
        return phone.tap("#result .save")

    with webkit(tmp_path) as phone, bad_link(hall[1].port) as link:
        phone.open(f"http://127.0.0.1:{link.port}/{club.club}/t/{club.post(f'/tables/{table}/pass')['secret']}")
        assert "Chrome" not in phone.run("return navigator.userAgent")
        enter(3, "H", anna, 10).shows("3♥ by Anna, made with 1 over.", "#latest")

        link.is_cut = True
        enter(2, "S", boris, 8)
        enter(1, "C", boris, 7).shows("No connection. Not sent: 2", "#strip")
        assert contracts() == ["3H"]
        link.is_cut = False
        phone.shows("1♣ by Boris, just made.", "#latest")

        phone.tap("#undo").shows("Take this entry back?", "#confirm").tap("#confirm .primary")
        phone.shows("2♠ by Boris, just made.", "#latest")
    assert contracts() == ["3H", "2S"]
