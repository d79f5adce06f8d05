"""Recording a file's game through the rules, for as long as they accept it."""

from collections.abc import Sequence

from events.batches import in_batches
from events.games.bridge.auction import Auction
from events.games.bridge.calls import BIDS, PASSED_OUT
from events.games.bridge.duplicate import score_ns
from events.games.bridge.shortcuts import after_quiet_calls, after_quiet_tricks
from events.games.bridge.state import Board, Bridge, Hand
from events.games.bridge.tricks import Tricks
from events.games.cards import read_card
from events.games.game import Action
from events.games.play import Play, advance, read_action, record
from events.refusal import Refusal
from events.wording import Sentence, quoted, say
from service.formats.bridge.game import ALL_PASS, MOST_CALLS, SKIPPED, BridgeGame, FileTrick
from service.formats.bridge.words import deal_text, is_impossible


class Scribe:
    """Turns a game into `actions`. Where the rules refuse a part of it, the reason goes into `causes`."""

    def __init__(self, game: BridgeGame, players: Sequence[str], opening: Play) -> None:
        self._game, self._players = game, players
        self.play = opening
        self.actions: list[Action] = []
        self.causes: list[Sentence] = []
        self._faults: list[str] = []

    @property
    def _hand(self) -> Hand | None:
        return self.play.state_as(Bridge).hand

    @property
    def _auction(self) -> Auction:
        assert self._hand
        return self._hand.auction

    @property
    def _tricks(self) -> Tricks | None:
        return self._hand.tricks if self._hand else None

    def write_hand(self) -> None:
        game = self._game
        self._deal()
        for part, write in (("auction", self._bid), ("play", self._play)):
            try:
                write()
            except Refusal as refusal:
                self._fault(part, refusal.sentence)
        tricks = game.tricks_won if game.claim is None else self._claim(game.claim)
        for statement in game.unread:
            self._fault("result", say("{typed} cannot be read.", typed=quoted(statement)))
        stated = {"contract": game.contract, "score_ns": game.score_ns}
        if game.contract != PASSED_OUT:
            stated |= {"declarer": self._player(game.declarer), "tricks": tricks}
        self._write_stated({"type": "reported", **stated, "faults": self._faults or None})
        self._write_stated({"type": "end"})

    def left_over(self) -> list[str]:
        """Return the file's text for each faulty part (deal, auction or play), to be kept as a note."""
        game = self._game
        if not self._faults:
            return []
        cards = [*game.cards, *(card for trick in game.tricks for card in trick.cards.values())]
        parts = {"deal": [deal_text(game.hands) or ""], "auction": game.calls, "play": cards}
        return [" ".join(words) for part, words in parts.items() if part in self._faults]

    def _deal(self) -> None:
        game = self._game
        hands = {self._players[seat]: cards for seat, cards in sorted(game.hands.items()) if len(cards) == 13}
        if is_impossible(game.hands):
            self._fault("deal")
            hands = {}
        vulnerable = game.vulnerable or _vulnerability_that_fits(game)
        deal = {"type": "deal", "board": game.board or None, "by": self._player(game.dealer), "vulnerable": vulnerable}
        self._write_stated(deal | {"hands": hands or None})

    def _bid(self) -> None:
        game = self._game
        seat, done = game.first_caller, 0
        if seat is None or seat == self._auction.turn:
            self.play, made = after_quiet_calls(self.play, game.calls)
            self.actions += [{"type": "call", "by": self._players[by], "call": call} for by, call in made]
            seat, done = self._auction.turn, len(made)
        for call in game.calls[done:MOST_CALLS]:
            if call == ALL_PASS:
                while self._is_bidding():
                    self._call(seat, "pass")
                    seat = (seat + 1) % 4
                continue
            if call != SKIPPED:
                self._call(seat, call)
            seat = (seat + 1) % 4
        if len(game.calls) > MOST_CALLS:
            raise Refusal("auction_too_long", "An auction may have at most {most} calls.", most=MOST_CALLS)

    def _is_bidding(self) -> bool:
        return self._hand is not None and self._tricks is None

    def _call(self, seat: int, call: str) -> None:
        action: Action = {"type": "call", "by": self._players[seat], "call": call}
        if call != "pass" and call not in BIDS:
            action = read_action(self.play.game, action)
        if self._is_bidding():
            auction = self._auction
            if call == "pass" and auction.passes == (2 if auction.bid else 3) and self._departs_from_auction():
                return
            if seat != auction.turn or auction.is_insufficient(call):
                action["irregular"] = True
        self._write(action)

    def _departs_from_auction(self) -> bool:
        """Tell whether the file states another contract or declarer than its auction gives, and if so record that one.

        The play belongs to the stated contract, so it takes the place of the last pass.
        """
        game, auction = self._game, self._auction
        if game.contract in (None, PASSED_OUT) or game.declarer is None:
            return False
        if (auction.contract, auction.declarer) == (game.contract, game.declarer):
            return False
        self._fault("contract" if auction.contract != game.contract else "declarer")
        self._settle_contract()
        return True

    def _settle_contract(self) -> None:
        game = self._game
        if self._is_bidding() and game.contract not in (None, PASSED_OUT) and game.declarer is not None:
            self._write({"type": "contract", "contract": game.contract, "declarer": self._players[game.declarer]})

    def _play(self) -> None:
        self._settle_contract()
        if self._tricks is None:
            return
        game, players = self._game, self._players
        by_seat = (trick.cards if trick.leader is None else () for trick in game.tricks)
        self.play, laid = after_quiet_tricks(self.play, by_seat if game.tricks else in_batches(game.cards, 4))
        self.actions += [{"type": "play", "by": players[seat], "card": card} for seat, card in laid]
        for card in game.cards[len(laid) :]:
            tricks = self._tricks
            self._lay(tricks.turn if tricks else 0, card)
        for trick in game.tricks[len(laid) // 4 :]:
            if not self._finish_trick(trick):
                break

    def _finish_trick(self, trick: FileTrick) -> bool:
        """Play the rest of a trick. Return False if it stops at a card that the file does not give."""
        tricks = self._tricks
        due, laid = (tricks.turn, len(tricks.current)) if tricks else (0, 0)
        first = due if trick.leader is None else trick.leader
        for seat in ((first + place) % 4 for place in range(4 - laid)):
            if seat not in trick.cards:
                return False
            self._lay(seat, trick.cards[seat], is_irregular=seat == first != due)
        return True

    def _lay(self, seat: int, card: str, *, is_irregular: bool = False) -> None:
        action: Action = {"type": "play", "by": self._players[seat], "card": read_card(card)}
        if is_irregular:
            action["irregular"] = True
        self._write(action)

    def _claim(self, claim: int) -> int:
        """Record a claim if it is possible, and return declarer's total.

        A result that the file lists outranks the claim.
        """
        game, hand = self._game, self._hand
        stated = claim if game.tricks_won is None else game.tricks_won
        if hand and hand.tricks and hand.tricks.possible[0] <= claim <= hand.tricks.possible[1]:
            self._write({"type": "claim", "by": self._players[hand.tricks.declarer], "tricks": claim})
        elif stated != claim:
            self._fault("claim", say("The claim is for a total of {tricks}.", tricks=claim))
        return stated

    def _fault(self, part: str, cause: Sentence | None = None) -> None:
        if part not in self._faults:
            self._faults.append(part)
        if cause:
            self.causes.append(cause)

    def _write_stated(self, given: Action) -> None:
        """Record an action without judging it. The deal and the closing actions are built so that they always fit."""
        action = {name: value for name, value in given.items() if value is not None}
        self.play, _ = advance(self.play, action)
        self.actions.append(action)

    def _write(self, action: Action) -> None:
        """Judge and record an action that is already in its stored form."""
        self.play, _ = record(self.play, action)
        self.actions.append(action)

    def _player(self, seat: int | None) -> str | None:
        return None if seat is None else self._players[seat]


def _vulnerability_that_fits(game: BridgeGame) -> str | None:
    """Guess "All" for a game with no board and no vulnerability, if its stated score is the vulnerable one."""
    vulnerable = score_ns(Board(None, 0, "All"), game.contract, game.declarer, game.tricks_won)
    return "All" if vulnerable and vulnerable == game.score_ns else None
