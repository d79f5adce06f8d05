import pytest

SHIF = "shif-shof-shum"


@pytest.fixture
def night(api):
    return api.night(settings={"entry_fee": 500})


def admit(api, night, player, fee=None, status=201):
    return api.post(f"/nights/{night}/check-ins", {"player": player} | ({"fee": fee} if fee else {}), status)


def came(api, night, field):
    return {line["player"]: line[field] for line in api.items(f"/nights/{night}/check-ins")}


def test_a_fee_is_paid_owed_or_waived(api, night):
    ann, bob, cy = api.players("Ann", "Bob", "Cy")
    for player, fee in ((cy, "exempt"), (ann, "paid"), (bob, "owes")):
        admit(api, night, player, fee)

    assert list(came(api, night, "fee").items()) == [(cy, "exempt"), (ann, "paid"), (bob, "owes")]
    cash = api.balances("cash")
    assert (cash.get(ann), cash[bob], cash.get(cy)) == (None, -500, None)
    assert (cash["fees"], cash["cash-box"]) == (1000, -500)


def test_undoing_a_check_in_leaves_the_books_as_they_were(api, night):
    (ann,) = api.players("Ann")
    admit(api, night, ann, "paid")

    api.post(f"/nights/{night}/check-ins/{ann}/undo")

    assert api.balances("cash") == {}
    assert came(api, night, "fee") == {}
    assert api.get("/audit")["ok"]


def test_an_owed_fee_is_paid_at_the_price_first_charged(api, night):
    (ann,) = api.players("Ann")
    admit(api, night, ann, "owes")
    api.post(f"/nights/{night}/changes", {"settings": {"entry_fee": 900}})

    api.post(f"/nights/{night}/check-ins/{ann}/changes", {"fee": "paid"})

    assert api.balances("cash") == {"fees": 500, "cash-box": -500}


def test_someone_who_leaves_and_comes_back_pays_once(api, night):
    players = api.players("Ann", "Bob", "Cy", "Di", "Ed")
    ann = players[0]
    admit(api, night, ann, "owes")
    table = api.table(night, SHIF, players)

    assert api.post(f"/nights/{night}/check-ins/{ann}/leave")["table"] == table
    assert came(api, night, "presence")[ann] == "left"
    assert admit(api, night, ann, "paid", 422)["rule"] == "fee_recorded"
    admit(api, night, ann, "owes")

    assert came(api, night, "presence")[ann] == "present"
    assert api.balances("cash")[ann] == -500


def test_being_seated_charges_nothing_until_the_door_says(api, night):
    ann, *others = api.players("Ann", "Bob", "Cy", "Di", "Ed")
    api.table(night, SHIF, [ann, *others])
    assert api.balances("cash") == {}

    admit(api, night, ann, "owes")

    assert api.balances("cash")[ann] == -500
    assert {line["id"] for line in api.get(f"/nights/{night}/unfinished")["unrecorded_fees"]} == set(others)
    assert api.post(f"/nights/{night}/check-ins/{ann}/undo", status=422)["rule"] == "has_played"


def test_a_guest_stays_a_guest_on_the_nights_before_they_joined(api):
    first = api.night("2026-03-07")
    guest = api.post(f"/nights/{first}/check-ins", {"name": "Gil"})["player"]
    api.post(f"/players/{guest}/status", {"status": "member", "since": "2026-03-07"})
    api.post(f"/players/{guest}/status", {"status": "guest", "since": "2026-06-01"})
    later = [api.night(date) for date in ("2026-02-28", "2026-03-14", "2026-06-01")]
    for night in later:
        admit(api, night, guest)

    assert [came(api, night, "guest")[guest] for night in (first, *later)] == [False, True, False, True]
    api.post(f"/nights/{first}/check-ins/{guest}/changes", {"guest": False})
    assert came(api, first, "guest") == {guest: False}


def test_regulars_head_the_door_list_and_a_check_in_moves_no_row(api):
    zoe, bob, ann, cy = api.players("Zoe", "bob", "Ann", "Cy")
    for date, players in (("2026-03-01", [zoe, cy]), ("2026-03-08", [zoe]), ("2026-03-22", [bob, cy])):
        earlier = api.night(date)
        for player in players:
            admit(api, earlier, player)
    night = api.night("2026-03-15")
    admit(api, night, bob)

    lines = api.items(f"/nights/{night}/door", limit=3)

    assert [(line["player"], line["recent_nights"]) for line in lines] == [(zoe, 2), (cy, 1), (ann, 0), (bob, 0)]
    assert [line["presence"] for line in lines] == ["absent", "absent", "absent", "present"]


def test_someone_let_in_under_two_names_can_be_charged_once(api, night):
    ann, anne, *others = api.players("Ann", "Anne", "Bob", "Cy", "Di", "Ed")
    admit(api, night, ann, "owes")
    admit(api, night, anne, "owes")
    api.table(night, SHIF, [anne, *others])
    api.post(f"/players/{anne}/merge", {"into": ann})
    assert admit(api, night, anne, "owes", 422)["rule"] == "checked_in"

    api.post(f"/nights/{night}/check-ins/{ann}/undo")

    assert api.balances("cash")["fees"] == 500
    assert came(api, night, "presence")[ann] == "present"


def test_a_refusal_at_the_door_stores_nothing(api, night):
    ann, bob = api.players("Ann", "Bob")
    admit(api, night, ann, "paid")
    size = api.size()
    refused = [
        ("check-ins", {"player": ann, "fee": "paid"}, "checked_in"),
        ("check-ins", {"name": "Gil"}, "fee_needed"),
        ("check-ins", {"name": " ", "fee": "paid"}, "blank_text"),
        ("check-ins", {"fee": "paid"}, "player_or_name"),
        ("check-ins", {"player": "nobody", "fee": "paid"}, "unknown_player"),
        ("check-ins", {"player": bob, "fee": "later"}, "malformed"),
        (f"check-ins/{bob}/leave", {}, "not_checked_in"),
        (f"check-ins/{bob}/undo", {}, "not_checked_in"),
        (f"check-ins/{ann}/changes", {"fee": "paid"}, "no_change"),
    ]

    for path, body, rule in refused:
        assert api.post(f"/nights/{night}/{path}", body, 422)["rule"] == rule

    assert api.size() == size


def test_a_fee_paid_under_a_merged_name_is_not_asked_for_again(api, night):
    ann, anne, *others = api.players("Ann", "Anne", "Bob", "Cy", "Di", "Ed")
    admit(api, night, anne, "paid")
    api.table(night, SHIF, [ann, *others])

    api.post(f"/players/{anne}/merge", {"into": ann})

    assert came(api, night, "fee")[ann] == "paid"
    assert admit(api, night, ann, "paid", 422)["rule"] == "checked_in"
