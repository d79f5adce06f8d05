from tests.browser.steps import office


def test_columns_night_and_alphabet_are_changed_without_choosing_the_file_again(club, desk):
    club.night("2026-03-14", name="Pairs")
    content = "Kto;Gra;Punkty\nBąk;Bridge;920\nAnn Lee & Bob Ray;Bridge;160\nCy;Bridge;-\n".encode("cp1250")
    office.preview_file(desk.open(f"/{club.club}/club/import"), "old.csv", content).shows("No column is headed Name")
    desk.must_be_usable("imports.choose", "refused")

    for column, field in [("Column 2", "Name"), ("Column 1", "Name"), ("Column 2", "Game"), ("Column 3", "Points")]:
        with desk.page.expect_response("**/import"):
            desk.choose(column, field)
        desk.page.wait_for_selector("#preview[aria-busy=false]")
    desk.shows("has no date").choose("An open night", "14 Mar 2026, Pairs").shows("Goes on the night of: 14 Mar 2026")
    desk.choose("Alphabet, if names look wrong", "Western European").shows("New players: B¹k")
    desk.choose("Alphabet, if names look wrong", "Central European").shows("New players: Bąk, Ann Lee, Bob Ray")
    desk.shows("Line 4: 'Cy' is taken to be absent").must_be_usable("imports.choose", "columns")
    desk.page.set_viewport_size({"width": 360, "height": 640})
    office.import_previewed(desk.must_be_usable("imports.choose", "phone"))

    assert sorted(row["points"] for row in club.items("/standings")) == [160, 160, 920]


def test_the_choices_for_one_file_do_not_carry_over_to_the_next(club, desk):
    office.preview_file(desk.open(f"/{club.club}/club/import"), "one.csv", b"Name,Paid\nAnn,5\n").shows(
        "not read: Paid"
    )
    desk.choose("Column 2: Paid", "Balance").shows("Opening balances")

    office.import_previewed(office.preview_file(desk, "two.csv", b"Name,Age\nBob,70\n").shows("New players: Bob"))

    assert club.balances("cash") == {}
