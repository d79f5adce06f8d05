"""Table records taken apart into rounds. Only the games' rules are asked, and nothing that knows of rulings."""

from events.games.verdict import run_record
from service.public import check_record

END = {"type": "end"}
BETWEEN_ROUNDS = ("draw", "seat", "top_up")


def renamed(value, names):
    """Rename by brute force, so as to share nothing with the code under test."""
    if isinstance(value, dict):
        return {renamed(key, names): renamed(item, names) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [renamed(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value


def people_of(record):
    """List the players, and then anyone who runs the game."""
    return list(check_record(record | {"actions": []})["chips"])


def rounds_of(record):
    """List the steps of each round that was played out, without those that only prepare it."""
    actions, ends = record["actions"], [round_.end for round_ in run_record(record).play.tally.rounds]
    return [
        [step for step in range(start, end) if actions[step]["type"] not in BETWEEN_ROUNDS]
        for start, end in zip([0, *ends], ends, strict=False)
        if actions[end - 1] != END
    ]


def finished(record):
    """Give the record with an `end` if it needs one, or None if the rules refuse it."""
    status = check_record(record)["status"]
    if status == "refused":
        return None
    return record if status == "finished" else record | {"actions": [*record["actions"], END]}


def without(record, steps):
    """Give the finished record of a table at which these steps were never taken, or None if there is none."""
    kept = [action for step, action in enumerate(record["actions"]) if step not in steps and action != END]
    return finished(record | {"actions": kept})


def has_own_pot(record, steps):
    """Tell whether a round begins and ends with an empty pot, as it must to be void by itself."""
    cuts = (steps[0], steps[-1] + 1)
    return not any(check_record(record | {"actions": record["actions"][:cut]})["pot"] for cut in cuts)
