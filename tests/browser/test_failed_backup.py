from service.app import create_app
from service.usecases.installation import Installation
from tests.support.api import Api
from tests.support.browser import LAPTOP
from tests.support.damage import flip_within
from tests.support.processes import serving


def test_a_failed_backup_leads_the_staff_to_the_audit_a_rebuild_and_a_good_backup(device, tmp_path):
    """It has a server of its own, since the damage is to the whole file."""
    with Installation(tmp_path) as installation:
        club = Api.for_new_club(installation, app=create_app(installation))
        [ann], night = club.players("Ann"), club.night()
    flip_within(installation.database.path, "proj_players_status_id", ann.encode())
    with serving(tmp_path) as server:
        desk, phone = (
            made.holding(club.club, "staff", club.token).open(f"/{club.club}/nights/{night}")
            for made in (device(LAPTOP, server.port), device(port=server.port))
        )
        phone.tap("Finish").tap("Close the night").shows("The night is closed.").shows("Its check found damage")
        phone.must_be_usable("closing.review", "backup-failed")
        desk.shows("Its check found damage")

        phone.tap("See the audit").shows("The database file is damaged").must_be_usable("audit.audit", "damaged-file")
        phone.tap("Work the totals out again").shows("The record is whole").tap("Back up again").shows(
            "A backup has been taken."
        )

        assert "failed" not in phone.page.inner_text("main")
        desk.page.get_by_text("Its check found damage").wait_for(state="detached")
        for each in (desk, phone):
            each.page.goto("about:blank")
