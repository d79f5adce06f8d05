"""What `import` reports."""

from pathlib import Path

from events.wording import Json
from service.cli.output import print_line, print_token

SHOWN_TABLES = 20
_COUNTED = {
    "with_findings": "tables with findings",
    "boards": "prepared boards",
    "results": "board results",
    "balances": "opening balances",
    "replaced": "tables replaced",
}


def add_up(total: Json, added: Json) -> Json:
    """Counts add up over the files, and lists join."""
    summed = dict(total)
    for name, value in added.items():
        if isinstance(value, dict):
            summed[name] = add_up(total.get(name, {}), value)
        else:
            summed[name] = total[name] + value if name in total and isinstance(value, int | list) else value
    return summed


def print_import(path: Path, added: Json, *, dry_run: bool) -> None:
    verb = "would add" if dry_run else "added"
    if "club" in added:
        print_line(f"{path}: {verb} the club {added['club']}, with {added['events']} events.")
        if added["token"]:
            print_token(added["token"])
        return
    print_line(
        f"{path}: {verb} {len(added['tables'])} tables in {added['events']} events; {added['skipped']} already there."
    )
    for name, label in _COUNTED.items():
        if added.get(name):
            print_line(f"  {label}: {added[name]}")
    _print_details(added.get("plan", {}), added)


def _print_details(plan: Json, added: Json) -> None:
    for name in ("players", "nights"):
        if new := plan.get(name) or added.get(name):
            print_line(f"  new {name}: {', '.join(new) if isinstance(new, list) else new}")
    tables = plan.get("tables", [])
    for table in tables[:SHOWN_TABLES]:
        print_line(f"  line {table['line']}, {table['game']}: {', '.join(table['players'])}")
    if len(tables) > SHOWN_TABLES:
        print_line("  --json lists every table.")
    for found in added.get("lookalikes", []):
        print_line(f"  {found['name']} is new, but is like: {', '.join(found['like'])}")
    for sheet in added.get("sheets", []):
        if sheet["rounded"]:
            print_line(f"  rows whose points are rounded, with places by the exact figures: {sheet['rounded']}")
        if sheet["ignored"]:
            print_line(f"  columns not used: {', '.join(sheet['ignored'])}")
    for warning in added.get("warnings", []):
        print_line(f"  {warning}")
