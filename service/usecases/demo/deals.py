"""The sample club's dealt boards, and a likely contract for each."""

from events.duplicate.deals import DEALS, Deal, numbered_deal
from events.games.cards import SUITS
from service.usecases.demo.evening import Evening
from service.usecases.duplicate.dealing import deal_boards

_POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
_GAME, _SLAM = 25, 33  # in the points of two hands


def deal_and_bid(evening: Evening, boards: int) -> list[tuple[str, str]]:
    """Deal the night's boards from the demo's seed, and give each one's usual contract and declarer."""
    deals = [numbered_deal(evening.hall.random.randrange(DEALS)) for _ in range(boards)]
    deal_boards(evening.hall.director, evening.night, range(1, boards + 1), shuffle=iter(deals).__next__)
    return list(map(_likely_contract, deals))


def _likely_contract(deal: Deal) -> tuple[str, str]:
    """Choose a contract and a declarer for the stronger side, going by its longest suit and its points."""
    points = {seat: sum(_POINTS.get(card[0], 0) for card in cards) for seat, cards in deal.items()}
    side = max(("NS", "EW"), key=lambda seats: sum(map(points.__getitem__, seats)))
    suits, strength = [card[1] for seat in side for card in deal[seat]], sum(map(points.__getitem__, side))
    longest = max(SUITS, key=suits.count)
    strain = longest if suits.count(longest) >= 8 and (longest in "SH" or strength < _GAME) else "NT"
    part_score, game = (1, 3) if strain == "NT" else (2, 4)
    level = 6 if strength >= _SLAM else game if strength >= _GAME else part_score
    return f"{level}{strain}", max(side, key=points.__getitem__)
