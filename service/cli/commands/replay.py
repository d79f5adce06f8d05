"""`replay`."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from service.cli.options import club_option, data_option, json_option, open_club
from service.cli.output import one_line, print_json, print_line, signed

if TYPE_CHECKING:
    from events.games.game import Action
    from service.usecases.tables.replies import DescribedStep, Replay


@click.command(epilog="Example: cardnight replay t0000001a3f9c1e --club riverside --step 20")
@click.argument("table")
@club_option
@click.option("--step", type=click.IntRange(0), help="Stop after this many actions.")
@click.option("--as-of", type=click.IntRange(0), metavar="POSITION", help="As it stood at this log position.")
@click.option("--seat", metavar="PLAYER", help="Show no more than this player, given by id, could see.")
@json_option
@data_option
def replay(table: str, club_name: str, step: int | None, as_of: int | None, seat: str | None, as_json: bool) -> None:
    """Show a table step by step."""
    from service.usecases.tables import replaying

    with open_club(club_name) as context:
        shown = replaying.replay(replace(context, labels_names=not as_json), table, step, as_of, seat)
    if as_json:
        print_json(shown)
        return
    names, result = shown["names"], shown["result"]
    print_line(f"{shown['game']}: {', '.join(names[player] for player in shown['players'])}\n")
    for taken, action in zip(shown["steps"], shown["actions"], strict=True):
        _print_step(taken, action, names, is_void=taken["step"] in result["void_steps"])
    print_line(f"\nAfter {shown['step']} of {shown['last_step']} actions, {shown['status'].replace('_', ' ')}:")
    if result["void"] or result["abandoned"]:
        print_line(f"The table {'is void' if result['void'] else 'was not played out'}, and counts for nobody.")
    for player in sorted(shown["players"], key=lambda player: result["places"].get(player, 0)):
        place = result["places"].get(player, "")
        chips, points = result["chips"][player], result["points"][player]
        print_line(f"{place:>4}  {names[player]:<28} chips {chips:>+6}  points {points:>+6}")
    _print_amendments(shown, names)


def _print_amendments(shown: "Replay", names: dict[str, str]) -> None:
    """Print what was learnt or changed after the entries were made: deduced cards, corrections and rulings."""
    for player, cards in shown["deduced"].items():
        print_line(f"Deduced from later play, {names[player]} holds: {' '.join(cards)}")
    for made in shown["corrections"]:
        what = "Entry taken back" if made["kind"] == "take_back" else f"Corrected ({made['reason'] or 'reason erased'})"
        print_line(f"{one_line(what)} by {made['actor_name']}. To see the table before: --as-of {made['before']}")
    for ruling in shown["rulings"]:
        figures = _figures(names, chips=ruling["chips"], points=ruling["points"], fine=ruling["fine"])
        details = "; ".join([ruling["reason"] or "reason erased", *figures])
        seated = ", who sat at this table" if ruling["sat_at_table"] else ""
        kind = f"{ruling['kind']}, lapsed" if ruling["lapse"] else ruling["kind"]
        print_line(f"Ruling ({kind}) by {ruling['actor_name']}{seated}: {one_line(details)}")


def _print_step(step: "DescribedStep", action: "Action", names: dict[str, str], *, is_void: bool) -> None:
    moved = "[void]" if is_void else "; ".join(_figures(names, chips=step["chips"], points=step["points"]))
    words = step["words"] if step["origin"] == "entered" else f"{step['words']} [{step['origin']}]"
    print_line(f"{step['step']:>4}  {words:<44} {moved}".rstrip())
    for player, cards in action.get("hands", {}).items():
        print_line(f"        {names[player]}: {' '.join(cards)}")
    for finding in step["findings"]:
        print_line(f"      ! step {finding['at']}: {finding['message']}")


def _figures(names: dict[str, str], **by_unit: dict[str, int]) -> list[str]:
    return [f"{unit}: {signed(amounts, names)}" for unit, amounts in by_unit.items() if amounts]
