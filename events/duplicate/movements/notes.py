"""What a director should know of a movement, in plain words."""

from collections.abc import Iterator

from events.duplicate.movements.movement import (
    APPENDIX,
    DOUBLE_WEAVE,
    HOWELL,
    MITCHELL,
    SHARE_AND_RELAY,
    SKIP,
    THREE_QUARTER_HOWELL,
    WEB,
    Movement,
    resting_places,
    sharing_tables,
    stationary_pairs,
)
from events.duplicate.movements.switching import Switched
from events.wording import Sentence, say

NAMES = {
    MITCHELL: say("Mitchell"),
    SKIP: say("Skip Mitchell"),
    SHARE_AND_RELAY: say("Share-and-relay Mitchell"),
    DOUBLE_WEAVE: say("Double-weave Mitchell"),
    WEB: say("Web Mitchell"),
    APPENDIX: say("Appendix movement"),
    HOWELL: say("Howell"),
    THREE_QUARTER_HOWELL: say("Three-quarter Howell"),
}


def title(movement: Movement, boards_per_round: int) -> Sentence:
    facts = {"name": NAMES[movement.kind], "rounds": len(movement.rounds), "boards": boards_per_round}
    if movement.winners == 2:
        return say("{name}, {rounds} rounds of {boards}, two winners", **facts)
    return say("{name}, {rounds} rounds of {boards}, one winner", **facts)


def notes(switched: Switched, boards_per_round: int) -> list[Sentence]:
    """Say what a movement means for the players, and then how it is run."""
    movement, (fairness, *running) = switched.movement, running_notes(switched)
    return [fairness, _boards(movement, boards_per_round), _sit_outs(movement, boards_per_round), *running]


def running_notes(switched: Switched) -> list[Sentence]:
    """Give the notes that do not depend on the number of boards a round, beginning with the fairness."""
    movement = switched.movement
    return [
        _fairness(switched),
        *([say("North-South and East-West are ranked apart.")] if movement.winners == 2 else []),
        *([say("You need two copies of every board.")] if movement.copies == 2 else []),
        _sharing(movement),
        *_moves_of_pairs(movement),
        *_moves_of_boards(movement),
        *_switches(switched),
    ]


def _fairness(switched: Switched) -> Sentence:
    fairness = int(switched.fairness)
    if fairness >= 90:
        return say("Fairness is {fairness} out of 100: rivals are compared evenly.", fairness=fairness)
    if fairness >= 80:
        return say("Fairness is {fairness} out of 100: rivals are compared fairly evenly.", fairness=fairness)
    return say("Fairness is {fairness} out of 100: some rivals count for much more than others.", fairness=fairness)


def _boards(movement: Movement, per_round: int) -> Sentence:
    played, last = len(movement.rounds) * per_round, movement.sets * per_round
    if played == last:
        return say("Boards 1 to {last} are in play.", last=last)
    return say("Boards 1 to {last} are in play, and a pair plays {played} of them.", last=last, played=played)


def _sit_outs(movement: Movement, per_round: int) -> Sentence:
    if movement.absent is None:
        return say("Nobody sits out.")
    total = len(movement.rounds) * per_round
    return say(
        "A different pair sits out each round, and so plays {played} boards instead of {total}.",
        played=total - per_round,
        total=total,
    )


def _sharing(movement: Movement) -> Sentence:
    sharing = sharing_tables(movement)
    if any(sharing[:-1]):
        return say("These tables share boards: {tables}.", tables=sorted({one for each in sharing for one in each}))
    return say("The tables share boards in the last round.") if sharing[-1] else say("No tables share boards.")


def _moves_of_pairs(movement: Movement) -> Iterator[Sentence]:
    if movement.kind in (HOWELL, THREE_QUARTER_HOWELL, APPENDIX):
        yield say("Each moving pair goes to the table that its card shows.")
    elif movement.kind == DOUBLE_WEAVE:
        yield say("Pairs that start East-West at an odd table go up a table each round, and the others go down.")
    else:
        yield say("Moving pairs go up a table each round.")
    skips = movement.kind == SKIP or (movement.kind == WEB and movement.sets % 2 == 0)
    if skips and movement.sets // 2 < len(movement.rounds):
        yield say("They skip a table after round {round}.", round=movement.sets // 2)
    if staying := stationary_pairs(movement):
        yield say("These pairs stay at one table: {pairs}.", pairs=staying)


def _moves_of_boards(movement: Movement) -> Iterator[Sentence]:
    if movement.kind == DOUBLE_WEAVE:
        yield say("Boards go the other way from the pair that leaves.")
        yield say("After round {round} they go to the opposite table instead.", round=movement.sets // 2)
    elif movement.kind == WEB:
        yield say("Each half of the room has its own copy of the boards, which go down a table each round.")
    elif movement.kind == APPENDIX or (movement.tables, movement.sets) == (3, 5):
        yield say("Each table’s card shows which boards it plays next.")
    else:
        yield say("Boards go down a table each round.")
        if resting := resting_places(movement):
            yield say("They wait on a side table before they reach these tables: {tables}.", tables=resting)


def _switches(switched: Switched) -> Iterator[Sentence]:
    rounds = [number for number, tables in enumerate(switched.switches, start=1) if tables]
    if not rounds:
        return
    if not switched.is_regular:
        yield say("Some tables switch arrows in some rounds, as their cards show.")
    elif switched.movement.kind == THREE_QUARTER_HOWELL:
        yield say("Only the pairs that stay at one table switch arrows, as their cards show.")
    elif len(rounds) == 1:
        yield say("Every table switches arrows in the last round.")
    else:
        yield say("Every table switches arrows from round {round} on.", round=rounds[0])
