from playwright.sync_api import expect


def test_a_namesake_is_added_with_a_wrong_number_and_found_at_the_door(club, desk):
    first = club.post("/players", {"name": "Ann Lee", "number": "412345"})["id"]
    club.players("Bob Ray")
    club.post(f"/nights/{club.night('2026-03-07')}/check-ins", {"player": first})

    desk.open(f"/{club.club}/roster").type("Name", "Ann Lee").tap("Number, email and phone")
    desk.type("Federation number", "412 345").type("Email", "ann@example.org").tap("Add to the roster")
    desk.shows("on the roster already?").must_be_usable("roster.listing", "alike")
    assert "example" not in desk.page.url
    desk.tap("No, add a new person").shows("This federation number is also that of Ann Lee (#1).").tap("No, go back")
    expect(desk.page.get_by_label("Email")).to_have_value("ann@example.org")
    desk.tap("Add to the roster").tap("No, add a new person").tap("Yes, save it")
    desk.shows("have the same federation number").must_be_usable("roster.listing", "namesakes")

    desk.tap("Ann Lee (#3)", ".notice:has(a)").must_be_usable("roster.player", "namesake")
    expect(desk.page.get_by_label("Name", exact=True)).to_have_value("Ann Lee")
    desk.type("Federation number", "412354").tap("Save the details")
    expect(desk.page.get_by_text("have the same federation number")).to_have_count(0)

    desk.open(f"/{club.club}/nights/{club.night()}/door").shows("No. 412345 · Last came on 7 March 2026")
    desk.must_be_usable("door.door", "namesakes").type("Find a name", "412354").tap("Search")
    expect(desk.page.locator(".roll > li")).to_contain_text(["Ann Lee (#3)"])
