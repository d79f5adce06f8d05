"""The packs of cards, and whatever else the games give to templates."""

from collections.abc import Collection

from events.games.cards import PACKS, RANKS
from events.games.members_only.narration import NAMES
from events.games.members_only.pack import COPIES, HAND_SIZES
from events.games.picket.names import NAMES as PICTURE_CARDS
from events.games.picket.names import name_of
from events.games.picket.pack import read_pack
from service.pages.games.rubbers import hand_in_words, split_into_rubbers
from service.pages.language import SUIT_SIGNS


def by_suit(cards: Collection[str]) -> list[list[str]]:
    """Sort a hand into suits as a player does: spades first, and each suit from the top."""
    runs = ([rank + suit for rank in RANKS if rank + suit in cards] for suit in SUIT_SIGNS)
    return [run for run in runs if run]


CARD_TITLES = PICTURE_CARDS
FILTERS = {"by_suit": by_suit, "picket_pack": read_pack, "picket_card": name_of, "members_card": NAMES.__getitem__}
GLOBALS = {
    "members_pack": COPIES.items,
    "members_hand_size": HAND_SIZES.get,
    "bridge_pack": PACKS[52],
    "bridge_rubbers": split_into_rubbers,
    "bridge_hand_in_words": hand_in_words,
}
