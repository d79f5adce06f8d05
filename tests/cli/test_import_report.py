from pathlib import Path

from service.cli.imports import print_import


def test_replaced_tables_are_counted(capsys):
    print_import(Path("old.csv"), {"tables": [], "events": 2, "skipped": 0, "replaced": ["r1", "r2"]}, dry_run=False)

    assert capsys.readouterr().out.splitlines()[1:] == ["  tables replaced: 2"]
