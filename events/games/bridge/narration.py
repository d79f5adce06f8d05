"""Bridge's actions in words."""

from events.games.bridge.calls import PASSED_OUT, parts
from events.games.bridge.scoring import BOOK
from events.games.dealing import narrate_shared
from events.games.game import Action
from events.wording import Sentence, say

_SENTENCES = {
    "draw": say("{by} draws {cards}."),
    "redeal": say("The hand is dropped, and dealt again."),
    "call": say("{by} calls {call}."),
    "contract": say("The contract is {contract} by {declarer}."),
    "play": say("{by} plays {card}."),
    "claim": say("{by} claims. Declarer's tricks: {tricks}."),
    "honours": say("{by} scores {points} for honours."),
    "reported": say("The hand closes with the result that its file states."),
    "close_rubber": say("The rubber is closed unfinished."),
}


def narrate(action: Action) -> Sentence:
    sentence = _what(action)
    if "position" in action:
        return say("{what} Place in the spread: {number}.", what=sentence, number=action["position"])
    return say("{what} Pack {number}.", what=sentence, number=action["pack"]) if "pack" in action else sentence


def _what(action: Action) -> Sentence:
    match action:
        case {"type": "seat", "seats": seats}:
            return say("{N} (North) and {S} (South) play {E} (East) and {W} (West).", **seats)
        case {"type": "deal", "board": board}:
            return say("Board {board} is dealt.", board=board)
        case {"type": "deal"} if "by" not in action:
            return say("The next board is dealt.")
        case {"type": "call", "call": "pass"}:
            return say("{by} passes.", **action)
        case {"type": "result"}:
            return _result(action)
        case {"type": "substitute", "player": new, "for": old}:
            return say("{new} takes the seat of {old}.", new=new, old=old)
    sentence = _SENTENCES.get(action["type"])
    return sentence._replace(facts=action) if sentence else narrate_shared(action)


def _result(result: Action) -> Sentence:
    if result["contract"] == PASSED_OUT:
        return say("Passed out.")
    if "tricks" not in result or "declarer" not in result:  # in a draft or an account, which the rules have not judged
        return say("The contract is settled: {contract}.", **result)
    over = result["tricks"] - BOOK - parts(result["contract"]).level
    if over < 0:
        return say("{contract} by {declarer}, {down} down.", down=-over, **result)
    if over:
        return say("{contract} by {declarer}, made with {over} over.", over=over, **result)
    return say("{contract} by {declarer}, just made.", **result)
