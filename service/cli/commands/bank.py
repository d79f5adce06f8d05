"""`read-statement`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from events.refusal import Refusal
from service.cli.commands.files import encoding_option, read_file
from service.cli.options import data_option, json_option
from service.cli.output import complain, print_json, print_line

if TYPE_CHECKING:
    from service.usecases.files.choices import Choices


@click.command("read-statement", epilog="Example: cardnight read-statement march.csv --columns date=1,amount=3")
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.option("--columns", metavar="LIST", help="Counted from 1, as in date=1,out=4,in=5,balance=6 or date=1,amount=3.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy", "ymd"]), help="How the file writes its dates.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
@click.option("--header-line", type=click.IntRange(0), help="The line of the header; 0 if there is none.")
@click.option("--currency", metavar="CODE", help="The account's, such as JPY. Else amounts have two decimals.")
@encoding_option
@json_option
@data_option
def read_statement(path: Path, currency: str | None, as_json: bool, **choices: "Unpack[Choices]") -> None:
    """Read a bank's CSV or xlsx statement, in minor units with money in positive. Needs no database."""
    from service.usecases.bank import reading

    try:
        statement, warnings = reading.read_statement(read_file(path), currency, **choices)
    except Refusal as refusal:
        sys.exit(complain(refusal, path))
    for warning in warnings:
        print_line(f"{path}: warning: {warning}", err=True)
    if as_json:
        print_json(statement)
        return
    for line in statement["lines"]:
        print_line(f"{line['date']} {line['amount']:+12}  {line['text']}")
    print_line(f"Closing balance: {'not stated' if statement['closing'] is None else statement['closing']}")
