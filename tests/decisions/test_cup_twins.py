"""The twin test of a cup, a league and a weekly season, with their prizes."""

from random import Random

from tests.decisions.cup_clerks import KINDS, CupClerk, CupTwin
from tests.decisions.cup_plan import expected_figures, plan_cup
from tests.decisions.figures import differences
from tests.decisions.test_twins import audit_findings, told_on_failure
from tests.faults.effort import SEED, times
from tests.support.api import Api
from tests.support.databases import on_sqlite


def run_twins(api, seed):
    with told_on_failure(seed) as diary:
        random = Random(seed)
        plan = plan_cup(random)
        right, twin = (Api.for_new_club(api.installation, f"{name}-{seed}", api.app) for name in ("right", "twin"))
        for clerk in (CupClerk(right, plan), CupTwin(twin, plan, random, diary)):
            clerk.run()

            assert differences(clerk.figures(), expected_figures(plan)) == []
            assert (clerk.progress["wrong_cuts"], audit_findings(clerk.api)) == ([], [])
    return set(diary.reached)


@on_sqlite
def test_a_cup_whose_slips_are_mended_ends_as_one_that_had_none(api):
    reached = [run_twins(api, f"{SEED}-{run}") for run in range(times(2, 30))]

    assert set(KINDS).difference(*reached) == set()
