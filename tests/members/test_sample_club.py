import json

from service.public import check_record
from tests.support.members import own_pages


def test_every_page_of_a_member_of_the_sample_club_opens(demo):
    player = demo.items("/standings")[0]["player"]
    pages, games = own_pages(demo, player), demo.get(f"/players/{player}/statistics")["games"]
    results = demo.items(f"/players/{player}/results")
    assert any(game["rating"] for game in games)
    for game in games:
        assert "Head to head" in pages.read("/me/statistics", game=game["game"])
    for result in {(one["game"], one["has_play"]): one for one in results}.values():
        assert "checkpoint" in pages.read(f"/me/nights/{result['night']}")
        if result["has_play"]:
            assert "Replay from your seat" in pages.read(f"/me/tables/{result['table']}")
            record = json.loads(pages.html(f"/me/tables/{result['table']}", file="yes"))
            assert check_record(record)["status"] == "finished"
