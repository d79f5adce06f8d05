"""A club that makes slips and mends them ends with the figures of one that entered the same nights right.

Both are held to a model of the plan. `make twins` runs 300 nights, and `make twins SEED=2` another 300.
"""

from contextlib import contextmanager
from random import Random

import pytest

from tests.decisions.careers import must_agree_on_careers
from tests.decisions.chores import Diary
from tests.decisions.clerk import Clerk
from tests.decisions.crawling import pages_that_fail
from tests.decisions.expected_books import AS_DUE, HandedOver, prize_shares, prizes_due
from tests.decisions.figures import differences, expected_figures, names_of, shown_figures
from tests.decisions.plan import plan_nights
from tests.decisions.records import renamed
from tests.decisions.rightly import enter_rightly
from tests.decisions.twin import KINDS, Twin
from tests.faults.effort import SEED, times
from tests.support.api import Api
from tests.support.databases import on_sqlite

NIGHTS_A_RUN = 5
RUNS_A_TEST, TESTS = times(2, 10), times(3, 6)
WRONG_WINNER_PAID = "prize paid to the wrong winner"


@contextmanager
def told_on_failure(seed):
    diary = Diary()
    try:
        yield diary
    except Exception as failure:
        failure.add_note("\n".join([f"The run with seed {seed!r} went:", *diary.lines]))
        raise


def new_clerk(api, name):
    return Clerk(Api.for_new_club(api.installation, name, api.app))


def enter_twin(clerk, nights, random, diary, **options):
    """Enter the nights with slips. Gives the cash that was handed over meanwhile."""
    twin = Twin(clerk, random, diary)
    twin.enter(nights, **options)
    places, handed_over = renamed(twin.paid_by, names_of(clerk) | clerk.merged), HandedOver({}, twin.cashed_out)
    for night in nights:
        if night.date in places:
            handed_over.prizes[night.date] = paid = prize_shares(night.prizes.amounts, places[night.date])
            if paid != prizes_due(night):
                diary.note(WRONG_WINNER_PAID, night.date, paid)
    return handed_over


def audit_findings(api):
    findings = api.get("/audit")["findings"]
    return [found for found in findings if found["severity"] == "error" or found["check"] == "left_due"]


def run_twins(api, seed, count=NIGHTS_A_RUN):
    """Hold both clubs to the plan of one seed, and give the kinds of slip and decision that the twin reached."""
    with told_on_failure(seed) as diary:
        random = Random(seed)
        nights, right, twin = (
            plan_nights(random, count),
            new_clerk(api, f"right-{seed}"),
            new_clerk(api, f"twin-{seed}"),
        )

        enter_rightly(right, nights)
        handed_over = enter_twin(twin, nights, random, diary)

        assert differences(shown_figures(right, nights), expected_figures(nights, AS_DUE)) == []
        assert differences(shown_figures(twin, nights), expected_figures(nights, handed_over)) == []
        must_agree_on_careers(right, twin, nights)
        assert audit_findings(right.api) == audit_findings(twin.api) == []
        assert pages_that_fail(twin.api) == []
    return set(diary.reached)


@on_sqlite
@pytest.mark.parametrize("number", range(TESTS))
def test_a_club_that_mends_its_slips_ends_as_one_that_made_none(api, number):
    reached = [run_twins(api, f"{SEED}-{number}-{run}") for run in range(RUNS_A_TEST)]

    assert {*KINDS, WRONG_WINNER_PAID}.difference(*reached) == set()


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_the_twins_agree_on_postgresql_too(api):
    run_twins(api, f"{SEED}-pg", count=3)


@on_sqlite
def test_with_the_mechanism_off_the_twin_disagrees_and_the_audit_says_so(api, monkeypatch):
    monkeypatch.setattr("service.usecases.decisions.settling.settle", lambda *_: None)
    with told_on_failure("off") as diary:
        random = Random("off")
        nights, twin = plan_nights(random, 3), Clerk(api)

        # A night cannot be cancelled until its tables are void, which takes the mechanism.
        handed_over = enter_twin(twin, nights, random, diary, with_mistaken_night=False)

        assert differences(shown_figures(twin, nights), expected_figures(nights, handed_over))
        assert {found["check"] for found in audit_findings(api)} == {"left_due"}
