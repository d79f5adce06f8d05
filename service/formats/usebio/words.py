"""What USEBIO calls things, for reading and writing alike."""

from typing import NamedTuple

from events.duplicate.methods import BUTLER, CROSS_IMPS, MATCHPOINTS

SEAT_NAMES = ("North", "East", "South", "West")
SUIT_TAGS = {"S": "SPADES", "H": "HEARTS", "D": "DIAMONDS", "C": "CLUBS"}
# A line has one score. East-West's half of a split one goes in its notes, after these words.
SPLIT_SCORE = "Split score, E-W "
WEIGHTED_SCORE = "Weighted score: "  # and then each outcome, as in "30% of 650, 70% of -100"
FOULED_BOARD = "Fouled board, group "


class MethodWords(NamedTuple):
    scoring: str  # as BOARD_SCORING_METHOD
    event_type: str  # the one word that stands for both the event and its scoring
    award: str  # the tag of a line's award, after NS_ or EW_


METHOD_WORDS = {
    MATCHPOINTS: MethodWords("MATCH_POINTS", "MP_PAIRS", "MATCH_POINTS"),
    BUTLER: MethodWords("BUTLER_IMPS", "BUTLER_PAIRS", "BUTLER_POINTS"),
    CROSS_IMPS: MethodWords("CROSS_IMPS", "CROSS_IMP", "CROSS_IMP_POINTS"),
}
