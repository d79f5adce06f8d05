"""The hledger journal format. Reference: https://hledger.org/hledger.html#journal"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

# A colon divides an account, a semicolon starts a comment and a bar divides a description. Look-alikes keep the sense.
_LOOK_ALIKES = str.maketrans({":": "꞉", ";": "；", "|": "¦"})


class Commodity(NamedTuple):
    symbol: str  # letters only
    digits: int = 0

    def amount(self, units: int) -> str:
        whole, fraction = divmod(abs(units), 10**self.digits)
        number = f"{whole}.{fraction:0{self.digits}}" if self.digits else str(whole)
        return f"{'-' * (units < 0)}{number} {self.symbol}"

    def directive(self) -> str:
        """Write the commodity's declaration.

        It fixes the decimal mark, without which 1.000 could be read in two ways.
        """
        return f"commodity 1000.{'0' * self.digits} {self.symbol}\n"


def plain(text: str) -> str:
    """Make text safe for an account's name, in which two spaces would start the amount."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split()).translate(_LOOK_ALIKES)


def transaction(
    date: str, code: int, description: str, tags: Mapping[str, str | None], lines: Iterable[tuple[str, str]]
) -> str:
    comment = ", ".join(f"{name}:{value}" for name, value in tags.items() if value)
    head = f"\n{date} ({code}) {plain(description)}" + (f"  ; {comment}" if comment else "")
    return head + "\n" + "".join(f"    {account}  {amount}\n" for account, amount in lines)


def assertion(commodity: Commodity, balance: int) -> str:
    """Write a balance assertion: a posting of zero, after which the account must stand at this balance."""
    return f"{commodity.amount(0)} = {commodity.amount(balance)}"


def account_directive(account: str) -> str:
    return f"account {account}\n"
