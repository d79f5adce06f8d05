"""The twin's door: fees taken in the wrong way or in two places, and people taken for someone else."""

from contextlib import contextmanager

from tests.decisions.plan import ABSENTEE, FEE, GUEST, Entry

WRONG_TERMS, PAID_AT_TILL, CHARGED_IN_BOOKS, NOT_PAID = FEE_SLIPS = (
    "fee on the wrong terms",
    "fee paid at the till and then at the door",
    "fee charged in the books and then at the door",
    "fee's payment reversed",
)
KINDS = (*FEE_SLIPS, "member let in as a new guest", "merge before the mending", "wrong merge undone")
_POSSIBLE = {
    "paid": (WRONG_TERMS, PAID_AT_TILL, CHARGED_IN_BOOKS),
    "owes": (WRONG_TERMS, CHARGED_IN_BOOKS, NOT_PAID),
    "exempt": (WRONG_TERMS,),
}


def let_in_as_guest(twin, night, member):
    """Let a member in as a new guest, before anything else is entered for them."""
    clerk = twin.clerk
    twin.diary.note("member let in as a new guest", night.date, member)
    double = clerk.at_night(night, "/check-ins", {"name": f"{member} B.", "fee": night.fees[member]})["player"]
    clerk.doubles[night.date] = {member: double}
    clerk.merged[double] = member


def merge_guest(twin, night, member, play):
    clerk = twin.clerk
    if twin.random.random() < 0.7:
        yield lambda: all(table.is_played for table in play)
    is_early = any(table.slips for table in play)
    twin.diary.note("merge before the mending" if is_early else "merge after the mending", night.date, member)
    clerk.api.post(f"/players/{clerk.doubles.pop(night.date)[member]}/merge", {"into": clerk.members[member]})


def merge_wrongly(twin, others):
    """Take the guest for a member, once nothing more can be entered under the wrong name."""
    api, ids = twin.clerk.api, twin.clerk.members
    yield lambda: twin.chores.are_done(others)
    twin.diary.note("wrong merge undone", GUEST, ABSENTEE)
    api.post(f"/players/{ids[GUEST]}/merge", {"into": ids[ABSENTEE]})
    api.post(f"/players/{ids[GUEST]}/unmerge")


def take_fee(twin, night, player):
    clerk, fee = twin.clerk, night.fees[player]
    kind = twin.chores.deal(*_POSSIBLE[fee]) if twin.random.random() < 0.4 else "checked in"
    twin.diary.note(kind, night.date, player, fee)
    if kind == WRONG_TERMS:
        clerk.check_in(night, player, twin.random.choice([other for other in _POSSIBLE if other != fee]))
        yield
        with _paying_in_full(twin, night, player):
            _tap(twin, night, player, fee)
    elif kind == PAID_AT_TILL:
        clerk.check_in(night, player, "owes")
        clerk.enter(night, Entry("payment", player, FEE))
        yield
        _tap(twin, night, player, fee)
    elif kind == CHARGED_IN_BOOKS:
        clerk.enter(night, Entry("fee", player, FEE))
        yield
        twin.diary.note("checked in", night.date, player, fee)
        with _paying_in_full(twin, night, player):
            clerk.check_in(night, player, fee)
    elif kind == NOT_PAID:
        clerk.check_in(night, player, "paid")
        entries = clerk.api.items("/ledger/entries", night=clerk.nights[night.date], player=clerk.ids(night)[player])
        payment = max(entry["position"] for entry in entries if entry["kind"] == "payment")
        yield
        twin.diary.note("reversed", night.date, payment)
        clerk.reverse(payment)
    else:
        clerk.check_in(night, player, fee)


@contextmanager
def _paying_in_full(twin, night, player):
    """The door takes a charged fee from the player's credit first. Enter the rest of the cash at the till."""
    clerk = twin.clerk
    [row] = [row for row in clerk.api.items(f"{clerk.path(night)}/door") if row["player"] == clerk.ids(night)[player]]
    yield
    if night.fees[player] == "paid" and row["fee"] != "exempt" and row["fee_owed"] < FEE:
        twin.diary.note("fee covered by credit", night.date, player, row["fee_owed"])
        clerk.enter(night, Entry("payment", player, FEE - row["fee_owed"]))


def _tap(twin, night, player, fee):
    """Tap a fee's button at the door, which may rightly answer that nothing changes."""
    clerk = twin.clerk
    twin.diary.note("fee tapped", night.date, player, fee)
    clerk.reopen(night)
    path = f"{clerk.api.prefix}{clerk.path(night)}/check-ins/{clerk.ids(night)[player]}/changes"
    reply = clerk.api.client.post(path, json={"fee": fee}, headers=clerk.api.headers)
    assert reply.status_code == 201 or reply.json["rule"] == "no_change", reply.text


def undo_absentee(twin, night, others):
    """Take off the list the absentee whom a table named by mistake."""
    clerk = twin.clerk
    yield lambda: twin.chores.are_done(others)
    if clerk.members[ABSENTEE] in [row["player"] for row in clerk.api.items(f"{clerk.path(night)}/check-ins")]:
        twin.diary.note("check-in undone", night.date, ABSENTEE)
        clerk.at_night(night, f"/check-ins/{clerk.members[ABSENTEE]}/undo")
