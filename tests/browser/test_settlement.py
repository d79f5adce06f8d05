"""A club from the first release brings a night up to date, on a phone."""

import gzip

from service.usecases.proofs.archives import import_archive
from tests.promises.test_stale_figures import STORED, nights
from tests.support.api import Api


def test_a_stale_night_is_settled_from_its_report(hall, device, tmp_path):
    (tmp_path / "archive").write_bytes(gzip.decompress((STORED / "archive.gz").read_bytes()))
    old = Api(hall[0], "stale", import_archive(hall[0], tmp_path / "archive", "stale")["token"], hall[2])
    phone = device().holding(old.club, "staff", old.token).open(f"/stale/books/{nights(old)['2026-03-10']}/report")
    audit = device().holding(old.club, "staff", old.token).open("/stale/audit").tap("Run the audit")
    audit.shows("Figures that are out of date")
    assert "damaged" not in audit.page.inner_text("main")

    phone.tap("Some figures of this night are out of date. See what would change.").shows("1,200 points")
    phone.must_be_usable("settlement.review").tap("Bring them up to date").shows(
        "Every figure of this night is up to date."
    )
