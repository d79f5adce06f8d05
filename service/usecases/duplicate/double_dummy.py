"""Double-dummy answers from endplay, which is the optional `analysis` extra.

Only the solver's own process imports this. It reads a question from each line, and writes the answer as a line.
"""

import json
import os
import sys

from endplay.dds import calc_dd_table, par, solve_board
from endplay.types import Card, Contract, Deal, Denom, Penalty, Player, Vul

from events.duplicate import deals
from events.duplicate.deals import BoardAnswer, BoardQuestion, ParContract, PlayAnswer, PlayQuestion
from events.games.bridge.calls import SEATS

_STRAINS = {"NT": Denom.nt, "S": Denom.spades, "H": Denom.hearts, "D": Denom.diamonds, "C": Denom.clubs}
_LETTERS = {strain: letters for letters, strain in _STRAINS.items()}
_VULNERABLE = {"None": Vul.none, "NS": Vul.ns, "EW": Vul.ew, "All": Vul.both}


def solve_deal(question: BoardQuestion) -> BoardAnswer:
    """Work out how many tricks each declarer takes in each strain, and the par result."""
    table = calc_dd_table(_deal(question["hands"]))
    best = par(table, _VULNERABLE[question["vulnerable"]], Player.find(question["dealer"]))
    return {
        "tricks": {seat: {name: table[one, Player.find(seat)] for name, one in _STRAINS.items()} for seat in SEATS},
        "par_ns": best.score,
        "par_contracts": [_contract(contract) for contract in best] if best.score else [],
    }


def solve_play(question: PlayQuestion) -> PlayAnswer:
    """Work out how many of the remaining tricks the side to play takes after each card that it may play."""
    deal = _deal(question["hands"])
    deal.trump, deal.first = _STRAINS[question["trumps"]], Player.find(question["leader"])
    for card in question["trick"]:
        deal.play(Card(card[::-1]), from_hand=False)
    return {"tricks": {card.rank.abbr + _LETTERS[card.suit]: tricks for card, tricks in solve_board(deal)}}


def _deal(hands: deals.Deal) -> Deal:
    suits = (["".join(card[0] for card in hands[seat] if card[1] == suit) for suit in "SHDC"] for seat in SEATS)
    return Deal("N:" + " ".join(map(".".join, suits)))


def _contract(contract: Contract) -> ParContract:
    name = f"{contract.level}{_LETTERS[contract.denom]}{'X' * (contract.penalty == Penalty.doubled)}"
    return {"contract": name, "declarer": contract.declarer.abbr, "tricks": 6 + contract.level + contract.result}


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    for line in sys.stdin:
        asked = json.loads(line)
        print(json.dumps(solve_play(asked) if "trick" in asked else solve_deal(asked)), flush=True)
