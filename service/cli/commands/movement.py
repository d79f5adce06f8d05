"""`movement`."""

import click

from service.cli.options import json_option
from service.cli.output import print_json, print_line


@click.command(epilog="Example: cardnight movement --pairs 14 --rounds 12")
@click.option("--pairs", type=int, required=True, help="With an odd number, one pair sits out each round.")
@click.option("--rounds", type=int, required=True, help="A pair plays one set of boards in each.")
@json_option
def movement(pairs: int, rounds: int, as_json: bool) -> None:
    """Find the fairest one-winner movement for duplicate pairs. Needs no database."""
    from events.duplicate.movements.layouts import fairest
    from events.duplicate.movements.notes import NAMES, running_notes

    found = fairest(pairs, rounds)
    made = found.movement
    if as_json:
        meetings = [[meeting._asdict() for meeting in each] for each in made.rounds]
        print_json({"kind": made.kind, "fairness": round(found.fairness, 2), "copies": made.copies, "rounds": meetings})
        return
    print_line(f"{NAMES[made.kind].render()}, {pairs} pairs, {rounds} rounds")
    for note in running_notes(found):
        print_line(note.render())
    print_line("\nRound  Table  N-S  E-W  Set")
    for number, each in enumerate(made.rounds, start=1):
        for meeting in each:
            print_line(f"{number:>5}  {meeting.table:>5}  {meeting.ns:>3}  {meeting.ew:>3}  {meeting.set:>3}")
