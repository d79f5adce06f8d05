from tests.support.seasons import enter_order, open_season


def test_a_merge_outdates_results_which_are_withdrawn_and_published_again(club, desk, device):
    _, bob = club.players("Ann Lee", "Bob Ray")
    open_season(club)
    night = club.night(settings={"entry_fee": 300})
    annie = club.post(f"/nights/{night}/check-ins", {"name": "Annie", "fee": "owes"})["player"]
    enter_order(club, night, annie, bob)
    club.post(f"/nights/{night}/publications")
    phone = device().holding(club.club, "staff", club.token)

    phone.open(f"/{club.club}/roster/{annie}").tap("Merge with another entry").choose("The same person as", "Ann Lee")
    phone.tap("See what would change").shows("Will count as a member").must_be_usable("roster.preview_merge")
    phone.tap("Merge").open(f"/{club.club}/nights").shows("Published results outdated")
    phone.must_be_usable("nights.index", "outdated")

    desk.open(f"/{club.club}/nights/{night}").tap("The published results are outdated. See what has changed.")
    desk.tap("Withdraw version 1").type("What readers see instead", "A name is being checked.")
    desk.must_be_usable("closing.review", "withdrawing").tap("Withdraw it").shows("Withdrawn")
    reader = device().open(f"/{club.club}/results/{night}").shows("A name is being checked.")
    reader.must_be_usable("results.night", "withdrawn")
    desk.tap("Publish version 2").shows("Nothing has changed since.")
    reader.open(f"/{club.club}/results/{night}").shows("Ann Lee")


def test_a_second_night_is_asked_about_cancelled_and_restored(club, device):
    club.night(settings={"games": [{"game": "picket"}]})
    phone = device().holding(club.club, "staff", club.token).open(f"/{club.club}/nights")
    phone.tap("Open a night on another date").type("Date", "2026-03-14").tap("Open the night")
    phone.shows("There is already a night on").tap("No, go back").tap("Open the night").tap("Yes, save it")

    phone.tap("Finish").tap("Opened by mistake?").type("Why it is cancelled", "Opened twice").tap("Cancel the night")
    phone.shows("Opened twice").must_be_usable("nights.night", "cancelled")
    phone.open(f"/{club.club}/nights").tap("Cancelled nights").tap("14 March 2026", "details:last-of-type")
    phone.tap("Restore the night").tap("Yes, save it").shows("Tables")
    assert len(club.items("/nights")) == 2
