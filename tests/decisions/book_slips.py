"""The twin's till: entries, floats and prizes that are mistyped, doubled, late or given too soon."""

MISTYPED, DOUBLED, WRONG_PLAYER = ENTRY_SLIPS = ("mistyped entry", "doubled entry", "entry for the wrong player")
MISTYPED_PRIZES, PAID_LATER, MISTYPED_AS_PAID = PRIZE_SLIPS = (
    "mistyped prizes",
    "prizes awarded before they are paid",
    "mistyped prizes marked as paid",
)
KINDS = (
    *ENTRY_SLIPS,
    *PRIZE_SLIPS,
    "mistyped float",
    "count booked too soon",
    "prizes before the mending",
    "prizes after the mending",
)


def make_entry(twin, night, entry):
    clerk, wrong = twin.clerk, None
    if twin.random.random() < 0.5:
        kind, other = twin.chores.deal(*ENTRY_SLIPS), twin.random.choice(sorted(night.fees.keys() - {entry.player}))
        slip = {MISTYPED: {"amount": entry.amount * 10}, DOUBLED: {}, WRONG_PLAYER: {"player": other}}[kind]
        wrong = clerk.enter(night, entry._replace(**slip))["position"]
        twin.diary.note(kind, night.date, entry, slip, wrong)
        yield
    # A second cash-out of chips that the books do not show is refused, so the first is reversed before it.
    if wrong and (entry.kind == "cash-out" or twin.random.random() < 0.5):
        _reverse(twin, night, wrong)
        wrong = None
        yield
    twin.diary.note("entry", night.date, entry)
    reply = clerk.enter(night, entry)
    if entry.kind == "cash-out":
        twin.cashed_out[night.date] = reply["cash"]
    if wrong:
        yield
        _reverse(twin, night, wrong)


def _reverse(twin, night, position):
    twin.diary.note("reversed", night.date, position)
    twin.clerk.reverse(position)


def record_float(twin, night):
    if twin.chores.deal("mistyped float", "float") == "mistyped float":
        twin.diary.note("mistyped float", night.date)
        wrong = twin.clerk.at_night(night, "/float", night.float | {"cash": night.float["cash"] // 10})
        yield
        _reverse(twin, night, wrong["position"])
        yield
    twin.diary.note("float", night.date, night.float)
    twin.clerk.at_night(night, "/float", night.float)


def count_chip_case(twin, night, chips, others):
    """Count the case as the night left it, while the books may still lack entries, and book the difference."""
    # The case cannot be counted before the books know of a float.
    yield lambda: twin.clerk.api.get(f"{twin.clerk.path(night)}/report")["chip_case"]["opening"] > 0
    position = twin.clerk.at_night(night, "/counts", {"chip_case": chips})["position"]
    twin.diary.note("counted", night.date, chips, position)
    yield
    if twin.clerk.book_count(night, position):
        twin.diary.note("count booked" if twin.chores.are_done(others) else "count booked too soon", night.date)
    # Chips that were really lost may have been hidden by a slip until now.
    yield lambda: twin.chores.are_done(others)
    if twin.clerk.book_count(night, position):
        twin.diary.note("count booked", night.date)


def award_prizes(twin, night, play):
    clerk, prizes = twin.clerk, night.prizes
    filters = {"night": clerk.nights[night.date]} | ({"game": prizes.game} if prizes.game else {})
    is_early = twin.chores.deal("early prizes", "more early prizes", "late prizes") != "late prizes"

    def has_places():
        return (is_early or not any(table.slips for table in play)) and clerk.api.items("/standings", **filters)

    yield has_places
    kind = twin.chores.deal(*PRIZE_SLIPS) if prizes.paid else MISTYPED_PRIZES
    twin.diary.note(kind, night.date)
    amounts = prizes.amounts if kind == PAID_LATER else [prizes.amounts[0] * 10, *prizes.amounts[1:]]
    clerk.award(night, prizes._replace(amounts=amounts, paid=kind == MISTYPED_AS_PAID))
    if kind != MISTYPED_AS_PAID:
        yield has_places
    is_early = any(table.slips for table in play)
    twin.diary.note("prizes before the mending" if is_early else "prizes after the mending", night.date, prizes)
    if prizes.paid:
        twin.paid_by[night.date] = {row["player"]: row["place"] for row in clerk.api.items("/standings", **filters)}
    clerk.award(night, prizes, **{"cash_left_box": False} if kind == MISTYPED_AS_PAID else {})
