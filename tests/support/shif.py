"""A short whole game of shif-shof-shum, for tests that need chips to move."""

from types import SimpleNamespace

from tests.support.records import Record

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


def whole_game(ann, bob, cy, di, ed):
    """From three chips each. The sevens put Bob and Cy out, the kings Ed and the queens Ann, so Di wins."""
    plays = [(ann, "7H"), (bob, "7S"), (cy, "7D"), (di, "7C"), (di, "KS"), (ed, "KH"), (ann, "KD")]
    plays += [(ann, "QS"), (di, "QH")]
    return [{"type": "deal", "by": ed}, *({"type": "play", "by": by, "card": card} for by, card in plays)]


RECORD = Record("shif-shof-shum", NAMES, whole_game(*NAMES), chips=3)


def seated(api):
    players, night = api.players(*NAMES), api.night()
    table = api.table(night, "shif-shof-shum", players, chips=3)
    return SimpleNamespace(id=table, night=night, players=players, actions=whole_game(*players))


def played(api):
    table = seated(api)
    api.act(table.id, *table.actions)
    return table
