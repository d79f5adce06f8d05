from tests.support.cup import Cup

STAGES = ({"kind": "rounds", "rounds": 1, "table_size": 3}, {"kind": "final", "top": 2})


def test_a_club_names_its_tuesday_gives_it_a_league_and_shares_a_cups_fees(club, device):
    cup = Cup(club, "ABCDEF", *STAGES)
    phone = device().holding(club.club, "staff", club.token).open(f"/{club.club}/nights")
    phone.tap("Regular nights").tap("New template").type("Name of the night", "Picket night")
    phone.choose("Day of the week", "Tuesday").tap("Picket").type("Entry fee", "5.0x").tap("Save the template")
    phone.shows("is not an amount").must_be_usable("night_templates.edit")
    phone.type("Entry fee", "5").tap("Save the template").tap("Open a night on another date")
    phone.type("Date", "2026-03-10").tap("Open the night").shows("Picket night")

    phone.open(f"/{club.club}/seasons/new").type("Name of the season", "Tuesday league")
    phone.type("First day", "2026-01-01").type("Last day", "2026-06-30").choose("Day of the week", "Tuesday")
    phone.tap("Open the season").open(f"/{club.club}/competitions").tap("Tuesday league").shows("· Tuesday")

    club.post(f"/nights/{cup.night}/changes", {"settings": {"entry_fee": 500}})
    for name in "ABCD":
        club.post(f"/nights/{cup.night}/check-ins", {"player": cup.ids[name], "fee": "paid"})
    phone.open(f"/{club.club}/books/{cup.night}/prizes").tap("Prizes of the competition")
    phone.tap("Prizes as shares of the entry fees").type("Place 1, %", "70").type("Place 2, %", "40")
    phone.tap("Save the prizes", "#shares").shows("The shares add up to 110%")
    phone.type("Place 2, %", "30").tap("Save the prizes", "#shares").shows("when the last round ends")
    cup.play("ABC DEF")
    cup.play(A=-5, D=5)
    phone.open(f"/{club.club}{cup.path}/prizes").must_be_usable("competition_prizes.prizes")
    phone.tap("Hand over 20.00").shows("Handed over: 14.00")
    assert club.balances("cash") == {"fees": 2000, "prizes": -2000}
