"""A club with marked secrets, for proving that a reply, a page or a file holds none that it should not."""

import re
from html import unescape
from types import SimpleNamespace

from tests.support.access import as_player, as_scorer, with_roles
from tests.support.corrections import result
from tests.support.pairs_night import PairsNight
from tests.support.records import act, seat

FOLDED = ("queen-of-roses", "prince-of-snakes", "lord-of-blades", "lady-of-crowns", "red-captain", "gold-guard")
LIVE = ("crossed-swords", "poisoned-cup", "bloody-dagger", "drawn-bow", "sharpened-axe", "merry-sailor")
TAKEN_BACK = ("black-sergeant", "green-archer", "white-swordsman", "blind-smith", "merry-mason", "drowned-man")
OWN_PAYMENT, OTHERS_PAYMENT, CHIPS_ISSUED, RENT, STAKE = 7_654_321, 6_543_217, 5_432_176, 4_321_765, 321_765

MARKS = {
    "folded hand": FOLDED,  # Mia's, at a finished table of the published night
    "live hand": LIVE + TAKEN_BACK,  # Mia's, at a table that is in play
    "board's hands": ('"AS"', "A♠", "AKQJT98765432"),  # of an unreleased board
    "board's play": ('"KH"', "K♥"),  # the lead to that board at its first table
    "board's lead": ('"QD"', "Q♦"),  # the lead on its traveller
    "table's score": (2280, "7NTXX", "7NT××", "grand slam"),  # at that table, with the reason of a correction
    "traveller's score": (1790,),
    "own money": (OWN_PAYMENT,),  # Mia's
    "money": (OTHERS_PAYMENT, CHIPS_ISSUED, RENT, "Marked Landlord"),
    "stake": (STAKE,),
    "contact details": ("marked@example.org", "01632 960777", "FED-31415"),
}


def marks_in(text):
    """Name the groups of marks that a text holds, as the record writes them or as a page does."""
    return {group for group, marks in MARKS.items() if re.search("|".join(map(_pattern, marks)), unescape(text))}


def _pattern(mark):
    if isinstance(mark, int):
        return r"(?<![\w.])" + r"[\s,.]?".join(str(mark)) + r"(?!\w)"
    return "(?i:" + "[- ]".join(map(re.escape, mark.split("-"))) + ")" if "-" in mark else re.escape(mark)


def plant_marks(api):
    """Plant every mark in the club of `api`, and give the ids and a client for each kind of caller.

    `published` is a closed night with a `folded` picket table and a `staked` rubber. `open` is a duplicate night whose
    first board has been played at the table `played`, but not yet at `waiting`; it also has a `live` picket table.
    """
    mia, *others = players = api.players("Mia", "Ned", "Oz", "Pia")
    api.post(f"/players/{mia}/contact", dict(zip(("email", "phone", "number"), MARKS["contact details"], strict=True)))
    planted = SimpleNamespace(players=players, mia=mia, published=api.night("2026-03-07"))
    _published_night(api, planted)
    pairs = PairsNight(api)
    planted.open, planted.pairs = pairs.id, pairs.pairs
    _unreleased_board(api, planted, pairs)
    planted.live = api.table(pairs.id, "picket", [mia, others[0]])
    api.act(planted.live, act("deal", others[0], hands={mia: TAKEN_BACK}))
    api.post(f"/tables/{planted.live}/take-back")
    api.act(planted.live, act("deal", others[0], hands={mia: LIVE}))
    still_to_play = pairs.pairs["3"][0]
    planted.callers = {role: with_roles(api, role) for role in ("admin", "director", "treasurer", "auditor", "results")}
    planted.callers |= {
        "playing director": with_roles(api, "director", player=still_to_play),
        "playing auditor": with_roles(api, "auditor", player=still_to_play),
        "phone that played": as_scorer(api, planted.played),
        "waiting phone": as_scorer(api, planted.waiting),
        "phone at picket": as_scorer(api, planted.live),
        "Mia": as_player(api, mia),
        "her opponent": as_player(api, others[0]),
        "waiting player": as_player(api, still_to_play),
    }
    return planted


def _published_night(api, planted):
    night, players, (mia, ned, *_) = planted.published, planted.players, planted.players
    planted.folded = api.table(night, "picket", [mia, ned])
    api.act(planted.folded, act("deal", mia, hands={mia: FOLDED}), act("bet", ned, chips=5), act("fold", mia))
    api.act(planted.folded, act("end"))
    planted.staked = api.table(night, "bridge", players, money_stake={"cash": STAKE, "per_points": 100})
    api.act(planted.staked, seat(players), result("3NT", mia, 9), act("end"))
    for kind, player, amount in (("payment", mia, OWN_PAYMENT), ("payment", players[2], OTHERS_PAYMENT)):
        api.post("/ledger/entries", {"night": night, "kind": kind, "player": player, "amount": amount})
    api.post("/ledger/entries", {"night": night, "kind": "issue", "player": players[2], "amount": CHIPS_ISSUED})
    rent = {"kind": "expense", "category": "Hall", "amount": RENT, "date": "2026-03-07", "payee": "Marked Landlord"}
    api.post("/ledger/entries", rent)
    api.post(f"/nights/{night}/publications")
    api.post(f"/nights/{night}/close")


def _unreleased_board(api, planted, pairs):
    seated = [[pairs.pairs[pair][at] for at in (0, 1) for pair in two] for two in ("12", "34")]
    planted.played, planted.waiting = (api.table(pairs.id, "bridge", four, scoring="duplicate") for four in seated)
    north, east, *_ = seated[0]
    hands = {player: [rank + suit for rank in "AKQJT98765432"] for player, suit in ((north, "S"), (east, "H"))}
    api.act(planted.played, act("deal", board=1, hands=hands), act("contract", contract="7NTXX", declarer=north))
    api.act(planted.played, act("play", east, card="KH"), result("7NTXX", north, 12, board=1))
    changes = [{"step": 3, "with": result("7NTXX", north, 13, board=1)}]
    api.post(f"/tables/{planted.played}/corrections", {"reason": "The grand slam was made", "changes": changes})
    pairs.score(1, "5", "6", contract="7NTX", declarer="N", tricks=13, lead="QD")
    pairs.post("deals", boards=[2])  # its prepared hands hold every marked card of the first board
