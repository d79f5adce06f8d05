"""The sample club's disputed claim, at a table that wrote down every card."""

from service.usecases.demo.bridge import Rubber
from service.usecases.demo.evening import Evening
from service.usecases.disputes.disputing import raise_dispute
from service.usecases.disputes.ruling import Decision, Matter, give_ruling

HANDS = {
    "N": "AS QS 9S 8S 7S 4H 3H 4D 3D 2D 4C 3C 2C",
    "E": "6S 5S 2S AH 7H 6H 5H 7D 6D 5D 7C 6C 5C",
    "S": "3S KH QH JH 2H AD KD QD JD AC KC QC JC",
    "W": "KS JS TS 4S TH 9H 8H TD 9D 8D TC 9C 8C",
}
# South wins them all. The last two tricks then depend on a finesse in spades.
ELEVEN_TRICKS = (
    *("W TD 2D 5D AD", "S KD 8D 3D 6D", "S QD 9D 4D 7D", "S JD TS 7S 2S"),
    *("S AC 8C 2C 5C", "S KC 9C 3C 6C", "S QC TC 4C 7C", "S JC JS 8S 6S"),
    *("S KH 8H 3H 5H", "S QH 9H 4H 6H", "S JH TH 9S 7H"),
)


def disputed_claim(evening: Evening) -> None:
    """Declarer claims the last two tricks, and the defenders ask how."""
    hall, rubber = evening.hall, Rubber(evening, evening.present[:4])
    deal, *play = rubber.remembered("6NT", "S", *ELEVEN_TRICKS)
    hands = {player: cards.split() for player, cards in zip(rubber.players, HANDS.values(), strict=True)}
    actions = [deal | {"hands": hands}, *play, {"type": "claim", "by": rubber.players[2], "tricks": 13}]
    for action in actions:
        hall.wait(5)
        rubber.enter(action)
    case = raise_dispute(rubber.phone, rubber.id, len(actions), "Declarer claimed while holding a losing heart.")["id"]
    give_ruling(hall.director, Matter(case), Decision("stands"), "Declarer announced the spade finesse, which wins.")
    rubber.enter({"type": "end"})
    hall.tour["replay"] = rubber.id
