"""What `import` reports."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypeGuard

from service.cli.output import print_line, print_token

if TYPE_CHECKING:
    from service.usecases.files.replies import ImportReport, Preview
    from service.usecases.proofs.archives import ImportedArchive

SHOWN_TABLES = 20
_COUNTED = {
    "with_findings": "tables with findings",
    "boards": "prepared boards",
    "results": "board results",
    "balances": "opening balances",
    "contacts": "players whose details change",
}


def add_up(total: Mapping[str, object], added: Mapping[str, object]) -> dict[str, object]:
    """Add one file's report to the total for all files: counts add up, and lists join."""
    return {**total, **{name: _combined(total.get(name), value) for name, value in added.items()}}


def _combined(before: object, value: object) -> object:
    if isinstance(before, dict) and isinstance(value, dict):
        return add_up(before, value)
    if isinstance(before, list) and isinstance(value, list):
        return before + value
    if isinstance(before, int) and isinstance(value, int):
        return before + value
    return value


def print_import(path: Path, added: "ImportReport", *, dry_run: bool) -> None:
    verb = "would add" if dry_run else "added"
    if _is_archive(added):
        print_line(f"{path}: {verb} the club {added['club']}, with {added['events']} events.")
        if added["token"]:
            print_token(added["token"])
        return
    print_line(
        f"{path}: {verb} {len(added['tables'])} tables in {added['events']} events; {added['skipped']} already there."
    )
    for name, label in _COUNTED.items():
        if counted := added.get(name):
            print_line(f"  {label}: {counted}")
    if replaced := added.get("replaced"):
        print_line(f"  tables replaced: {len(replaced)}")
    if convention := added.get("convention"):
        print_line(f"  {' '.join(convention)}")
    if "preview" in added:
        print_preview(added["preview"])
    _print_details(added)


def print_preview(preview: "Preview") -> None:
    """Show how a file was understood. Its columns are written so that they can be changed and given to `--columns`."""
    if preview["encoding"]:
        print_line(f"  encoding: {preview['encoding']}")
    if preview["nights"]:
        print_line(f"  goes on the nights of: {', '.join(preview['nights'])}")
    for sheet in preview["sheets"]:
        read = ",".join(f"{column['field']}={column['number']}" for column in sheet["columns"] if column["field"])
        print_line(f"  {_of(sheet['name'])}header line: {sheet['header_line']}; columns: {read or 'none known'}")
        for column in sheet["columns"]:
            if not column["field"]:
                cells = filter(None, [column["heading"], *column["samples"]])
                print_line(f"    column {column['number']} is not read: {', '.join(cells)}")
    for row in preview["rows"]:
        values = ", ".join(f"{field} {value}" for field, value in row["values"].items())
        print_line(f"  {_of(row['sheet'])}line {row['line']}: {values}")


def _of(sheet: str | None) -> str:
    return f"sheet {sheet}, " if sheet else ""


def _is_archive(added: "ImportReport") -> TypeGuard["ImportedArchive"]:
    return "club" in added


def _print_details(added: "ImportReport") -> None:
    plan = added.get("plan")
    if players := plan["players"] if plan else added.get("players"):
        print_line(f"  new players: {', '.join(players)}")
    if nights := plan["nights"] if plan else added.get("nights"):
        print_line(f"  new nights: {', '.join(nights)}")
    tables = plan["tables"] if plan else []
    for table in tables[:SHOWN_TABLES]:
        print_line(f"  line {table['line']}, {table['game']} on {table['date']}: {', '.join(table['players'])}")
    if len(tables) > SHOWN_TABLES:
        print_line("  --json lists every table.")
    for found in added.get("lookalikes", []):
        print_line(f"  {found['name']} is new, but is like: {', '.join(found['like'])}")
    for sheet in added.get("sheets", []):
        if sheet["rounded"]:
            print_line(f"  rows whose points are rounded, with places by the exact figures: {sheet['rounded']}")
        if sheet["ignored"] and "preview" not in added:
            print_line(f"  columns not used: {', '.join(sheet['ignored'])}")
    for warning in added.get("warnings", []):
        print_line(f"  warning: {warning}")
