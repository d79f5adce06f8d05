"""Tapping in any action of a simulated table, as a scorer would who knows what was played."""

from playwright.sync_api import TimeoutError as NotInTime

from events.games.bridge.calls import parts
from tests.support.browser import PATIENCE_MS

# What Safari learnt after version 14, and a pad might use. iOS also never raises a tap's `detail`.
AS_ON_IOS_14 = """
for (const name of ["at", "findLast", "findLastIndex"]) delete Array.prototype[name];
delete SubmitEvent.prototype.submitter;
delete HTMLDialogElement.prototype.showModal;
delete HTMLFormElement.prototype.requestSubmit;
performance.getEntriesByType = () => [];
Object.defineProperty(UIEvent.prototype, "detail", { get: () => 1 });
"""


class Keys:
    """The taps for one action: its phase, the folds to open, the fields to fill or choose, and the last button."""

    def __init__(self, phase, form, last="button.save", *, fold=None, choose=(), fill=None, mode="actions"):
        self.phase, self.form, self.last, self.fold = phase, f"#{form}", last, fold
        self.choose, self.fill, self.mode = choose, fill or {}, mode

    def tap(self, phone, *, twice=False):
        page = phone.page
        if page.is_checked("#mode") != (self.mode == "actions"):
            page.click("#mode")
        self._reach(page)
        if self.fold and page.get_attribute(f"#{self.fold}", "open") is None:
            page.click(f"#{self.fold} > summary")
        for selector in self.choose:
            page.click(f"{self.form} {selector}")
        for name, figure in self.fill.items():
            page.locator(f'{self.form} [name="{name.partition(" ")[0]}"]').nth(int(name.partition(" ")[2] or 0)).fill(
                str(figure)
            )
        # Each half goes to the same spot, whatever has come to be there.
        page.click(f"{self.form} {self.last}", click_count=2 if twice else 1)
        if page.is_visible("#confirm"):
            phone.tap("Yes")

    def _reach(self, page):
        """Wait for the keys, and pick their phase if the pad offers that."""
        wanted = page.locator(f"#{self.fold} > summary" if self.fold else self.form)
        pick = page.locator(f'[data-pick~="{self.phase}"][aria-pressed="false"]')
        for _ in range(PATIENCE_MS // 100):
            if wanted.is_visible() and page.evaluate(_IS_SETTLED_ON, self.phase):
                return
            try:
                pick.filter(visible=True).click(timeout=100)
            except NotInTime:
                assert not page.is_visible("#queue [data-answer]"), page.inner_text("#queue")
        raise AssertionError(f"The pad does not offer {self.form}: {page.inner_text('#pad')}")


_IS_SETTLED_ON = """(phase) => !phase || !document.querySelector(`[data-phases~="${phase}"]`)
    || Boolean(document.querySelector(`[data-pick~="${phase}"][aria-pressed="true"]`))"""


def _key(name, value):
    return f'[name="{name}"][value="{value}"]'


def _bridge(action, _phase):
    match action:
        case {"type": "deal"}:
            return Keys("deal", "deal", "button")
        case {"type": "call", "call": call}:
            return Keys("auction", "call-made", _key("call", call))
        case {"type": "play", "card": card}:
            return Keys("play", "play", _key("card", card))
        case {"type": "claim", "by": by, "tricks": tricks}:
            return Keys("play", "claim", fold="claiming", choose=[_key("by", by), _key("tricks#", tricks)])
        case {"type": "result", "contract": contract, "declarer": declarer, "tricks": tricks}:
            level, strain, _ = parts(contract)
            chosen = {"contract+level": level, "contract+strain": strain, "declarer": declarer, "tricks#": tricks}
            return Keys(None, "result", choose=[_key(*choice) for choice in chosen.items()], mode="result")
    return None


def _dealing(action):
    return Keys("deal", "deal", f":is(#deal-button, {_key('by', action['by'])})")


def _shif(action, _phase):
    match action:
        case {"type": "deal"}:
            return _dealing(action)
        case {"type": "play", "card": card}:
            return Keys("lead", "play", _key("card", card))
        case {"type": "pass"}:
            return Keys("lead", "pass", "button")
    return None


def _picket(action, phase):
    match action:
        case {"type": "deal"}:
            return _dealing(action)
        case {"type": "exchange", "by": by, "count": count}:
            return Keys(phase, f"exchange-{by}", _key("count#", count), fold="exchanging")
        case {"type": "bet", "chips": chips}:
            return Keys("bet", "bet-other", "button", fill={"chips#": chips})
        case {"type": "raise", "to": to}:
            return Keys("raise", "raise-other", "button", fill={"to#": to})
        case {"type": "call"}:
            return Keys("raise", "staying", "button")
        case {"type": "fold", "by": by} if phase == "show":
            return Keys("show", "fold-unshown", _key("by", by), fold="folding")
        case {"type": "fold"}:
            return Keys(phase, "fold", "button")
        case {"type": "show", "by": by, "cards": cards}:
            return Keys("show", "show", choose=[_key("by", by), *(_key("cards[]", card) for card in cards)])
    return None


def _members_only(action, phase):
    match action:
        case {"type": "deal", "by": by, "up": [first, second]}:
            return Keys("deal", "deal", choose=[_key("by", by), _key("first", first), _key("second", second)])
        case {"type": "play", "cards": [first, second]}:
            return Keys("play", "play", _key("second", second), choose=[_key("first", first)])
        case {"type": "bet", "category": category, "space": space, "token": token}:
            chosen = [_key("token", token), *(['[name="white?"]'] if action.get("white") else [])]
            return Keys(phase, "bet", _key("spot", f"{category} {space}"), fold="betting", choose=chosen)
        case {"type": "score"}:
            return Keys("score", "score")
    return None


def _lotto(action, phase):
    match action:
        case {"type": "deal"}:
            return Keys("deal", "deal")
        case {"type": "sell" | "buy" as kind, "by": by}:
            return Keys("trade", kind, _key("by", by))
        case {"type": "basta", "piles": piles}:
            return Keys("trade", "basta", fill={f"piles#[] {place}": pile for place, pile in enumerate(piles)})
        case {"type": "call", "card": card}:
            return Keys("call", "calling", _key("card", card))
        case {"type": "claim", "by": by}:
            return Keys(phase, "claim", _key("by", by), fold="claiming")
        case {"type": "buy_last", "by": by, "card": card}:
            return Keys("last_cards", "buy_last", _key("card", card), fold="last-cards", choose=[_key("by", by)])
        case {"type": "result", "won": won}:
            sums = {"won": won, "fined": action.get("fined", {})}
            figures = {f"{name}.{player}#": chips for name in sums for player, chips in sums[name].items()}
            return Keys("prizes", "result", fold="fines", fill=figures, mode="result")
    return None


def keys_for(game, action, phase):
    """None for an action that these tests leave to the director's desk."""
    games = {
        "bridge": _bridge,
        "shif-shof-shum": _shif,
        "picket": _picket,
        "members-only": _members_only,
        "card-lotto": _lotto,
    }
    return Keys(None, "end", "button") if action["type"] == "end" else games[game](action, phase)
