from tests.support.corrections import misrecorded_rubber


def test_a_director_finds_who_corrected_a_score_and_the_results_can_be_embedded(device, club):
    table = misrecorded_rubber(club)
    club.post(f"{table.path}/corrections", table.mend)
    club.act(table.id, {"type": "end"})
    club.post("/ledger/entries", {"night": table.night, "kind": "payment", "player": table.north, "amount": 1250})
    club.post(f"/nights/{table.night}/publications")
    phone = device().holding(club.club, "staff", club.token).open(f"/{club.club}/nights/{table.night}")

    phone.tap("History").shows("Paid in: North, 12.50.").shows("Corrected later").tap("Filters")
    phone.must_be_usable("history.history")
    phone.choose("What", "Corrections, disputes and rulings").tap("Show").shows("It was four hearts")
    phone.tap(phone.page.locator(".history a").inner_text())
    assert phone.page.url.endswith(f"/tables/{table.id}/replay?step=2")

    phone.open(f"/{club.club}/roster/{table.north}").tap("History").shows("North is added as a member.")
    phone.open(f"/{club.club}/club").tap("Pages of the club").tap("History").shows("The club’s record begins.")
    phone.open(f"/{club.club}/results/embed").shows("North").must_be_usable("embedded.results")
