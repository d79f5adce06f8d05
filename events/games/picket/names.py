"""The cards as people name them."""

from events.wording import Sentence, say

NAMES = {
    "king-of-wolves": say("King of Wolves"),
    "queen-of-roses": say("Queen of Roses"),
    "prince-of-snakes": say("Prince of Snakes"),
    "lord-of-blades": say("Lord of Blades"),
    "lady-of-crowns": say("Lady of Crowns"),
    "red-captain": say("Red Captain"),
    "black-sergeant": say("Black Sergeant"),
    "gold-guard": say("Gold Guard"),
    "green-archer": say("Green Archer"),
    "white-swordsman": say("White Swordsman"),
    "blind-smith": say("Blind Smith"),
    "merry-mason": say("Merry Mason"),
    "six-c": say("Six C"),
    "six-d": say("Six D"),
    "six-e": say("Six E"),
    "five-a": say("Five A"),
    "five-b": say("Five B"),
    "five-c": say("Five C"),
    "five-d": say("Five D"),
    "five-e": say("Five E"),
    "palace": say("Palace"),
    "throne": say("Throne"),
    "castle": say("Castle"),
    "crown": say("Crown"),
    "scroll": say("Scroll"),
    "crossed-swords": say("Crossed Swords"),
    "poisoned-cup": say("Poisoned Cup"),
    "bloody-dagger": say("Bloody Dagger"),
    "drawn-bow": say("Drawn Bow"),
    "sharpened-axe": say("Sharpened Axe"),
    "candle": say("Candle"),
    "book": say("Book"),
    "spyglass": say("Spyglass"),
    "pestle": say("Pestle"),
    "quill": say("Quill"),
    "grey-ship": say("Grey Ship"),
    "merry-sailor": say("Merry Sailor"),
    "coming-storm": say("Coming Storm"),
    "dark-sea": say("Dark Sea"),
    "drowned-man": say("Drowned Man"),
}


def name_of(card: str) -> Sentence:
    """Give a card's name for display. For a club's own pack, it is rebuilt from the stored form."""
    return NAMES.get(card) or say("{card}", card=card.replace("-", " ").capitalize())
