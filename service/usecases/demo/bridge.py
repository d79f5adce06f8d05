"""The sample club's incidents at bridge: a late correction, a void hand, a revoke, and a night of duplicate."""

from events.duplicate.movements.offers import offers
from events.games.bridge.calls import SEATS
from events.wording import Json
from service.usecases.access.table_passes import movement_passes
from service.usecases.books.stakes import DIRECTLY, settle_up
from service.usecases.demo.deals import deal_and_bid
from service.usecases.demo.evening import BRIDGE, Evening
from service.usecases.disputes import disputing
from service.usecases.disputes.cases import list_irregularities
from service.usecases.disputes.moving import move_dispute
from service.usecases.disputes.ruling import Decision, Matter, give_ruling
from service.usecases.duplicate import adjusting, evenings, scoring
from service.usecases.duplicate.evening_views import show_movement
from service.usecases.duplicate.mending import move_line
from service.usecases.duplicate.table_results import TableResult, confirm_result, enter_result
from service.usecases.tables.correcting import correct_table, take_back
from service.usecases.tables.recording import open_table, record_action

BOARDS_A_ROUND = 3


class Rubber:
    """A bridge table whose hands are given, not simulated."""

    def __init__(self, evening: Evening, players: list[str], options: Json | None = None) -> None:
        self.hall, self.players = evening.hall, players
        self.id: str = open_table(self.hall.director, evening.night, BRIDGE, players, options)["id"]
        self.phone = self.hall.phone_at(self.id)
        self.enter({"type": "seat", "seats": dict(zip(SEATS, players, strict=True)), "dealer": players[0]})

    def enter(self, action: Json) -> None:
        record_action(self.phone, self.id, action)

    def result(self, contract: str, seat: str, tricks: int) -> Json:
        return {"type": "result", "contract": contract, "declarer": self.players[SEATS.index(seat)], "tricks": tricks}

    def play(self, contract: str, seat: str, tricks: int) -> None:
        self.hall.wait(300)
        self.enter(self.result(contract, seat, tricks))

    def remembered(self, contract: str, seat: str, *tricks: str) -> list[Json]:
        """Spell out the first hand as actions. A trick such as "W 4C 9C 2H AC" is its leader, then its cards."""
        cards = [
            {"type": "play", "by": self.players[(SEATS.index(trick[0]) + turn) % len(SEATS)], "card": card}
            for trick in tricks
            for turn, card in enumerate(trick.split()[1:])
        ]
        declared = {"type": "contract", "contract": contract, "declarer": self.players[SEATS.index(seat)]}
        return [{"type": "deal", "by": self.players[0]}, declared, *cards]


def late_correction(evening: Evening) -> None:
    """The first hand turns out to have been a game, which changes every hand after it. They play for money."""
    rubber = Rubber(evening, evening.present[:4], {"money_stake": {"cash": 10, "per_points": 100}})
    rubber.play("3S", "E", 10)
    rubber.play("2D", "S", 8)
    take_back(rubber.phone, rubber.id)
    rubber.enter(rubber.result("2D", "S", 9))
    rubber.play("3NT", "W", 7)
    rubber.play("4H", "W", 11)
    evening.hall.wait(120)
    changes = [{"step": 1, "with": rubber.result("4S", "E", 10)}]
    correct_table(evening.hall.director, rubber.id, "All four agree that the first contract was four spades.", changes)
    rubber.enter({"type": "end"})
    settle_up(rubber.phone, rubber.id, DIRECTLY)
    evening.hall.tour["correction"] = rubber.id


def void_hand(evening: Evening) -> None:
    """A call is moved to its hand, which is made void. The ruling then follows a correction of the seats."""
    hall, rubber = evening.hall, Rubber(evening, evening.present[:4])
    rubber.play("4H", "N", 10)
    call = disputing.call_director(rubber.phone, rubber.id, "The pack has two queens of clubs.")["id"]
    rubber.play("6SX", "N", 9)
    move_dispute(hall.director, call, 2)
    give_ruling(hall.director, Matter(call), Decision("void"), "The hand was played with a faulty pack.")
    rubber.play("2S", "W", 8)
    rubber.play("2C", "S", 8)
    rubber.enter({"type": "end"})
    hall.wait(120)
    correct_table(
        hall.director, rubber.id, "North and East were entered the wrong way round.", [{"swap": rubber.players[:2]}]
    )


def revoke(evening: Evening) -> None:
    """Nobody wrote the cards down, so each side says what it remembers."""
    hall, rubber = evening.hall, Rubber(evening, evening.present[:4])
    north, east, south, _ = rubber.players
    rubber.play("4S", "S", 10)
    case = disputing.raise_dispute(rubber.phone, rubber.id, 1, "Declarer ruffed a heart while holding one.")["id"]
    hall.tour["dispute"] = case

    def hear(by: str, text: str, *tricks: str) -> str:
        hall.wait(60)
        actions = rubber.remembered("4S", "S", *tricks) if tricks else None
        return disputing.give_testimony(hall.director, case, by, text, actions)["id"]

    east_testimony = hear(east, "Declarer ruffed the first heart, then led one.", "W AH 4H 8H 3S", "S 6H KH 5H 2H")
    hear(south, "I think that I led a diamond.", "W AH 4H 8H 3S", "S 6D KD 5D 2D")
    hear(north, "I was dummy, and had gone for tea.")
    give_ruling(
        hall.director, Matter(case), Decision("corrected", account=east_testimony), "West saw the six of hearts too."
    )
    step = list_irregularities(hall.director, rubber.id)["items"][0]["at"]
    remedy = Decision("adjusted", remedy=True)
    give_ruling(hall.director, Matter(table_id=rubber.id, step=step), remedy, "Two tricks go to the defenders.")
    rubber.play("2H", "W", 9)
    rubber.play("3NT", "N", 9)
    rubber.enter({"type": "end"})


def duplicate_pairs(evening: Evening) -> None:
    """Play a Mitchell from the tables' pads. One board is given an average, and one is scored the wrong way round."""
    hall, night, pairs = evening.hall, evening.night, len(evening.present) // 4 * 2
    boards = pairs // 2 * BOARDS_A_ROUND
    offer = next(one for one in offers(pairs, boards) if one.movement.winners == 2)
    evenings.choose_movement(hall.director, night, pairs, boards, offer.key, shows_scores=True)
    evenings.name_pairs(hall.director, night, {str(n + 1): evening.present[2 * n : 2 * n + 2] for n in range(pairs)})
    usual = deal_and_bid(evening, boards)
    phones = [hall.phone_with(card["secret"]) for card in movement_passes(hall.director, night, pairs // 2)]
    sittings = show_movement(hall.director, night)["sittings"]
    for one in sittings:
        phone = phones[one["table"] - 1]
        for slot in one["boards"]:
            contract, declarer = usual[slot["board"] - 1]
            tricks = min(13, 6 + int(contract[0]) + hall.random.choice((-2, -1, -1, 0, 0, 0, 1, 1)))
            played = TableResult(
                board=slot["board"], pairs=[one["ns"], one["ew"]], contract=contract, declarer=declarer, tricks=tricks
            )
            hall.wait(120)
            enter_result(phone, night, one["table"], **played)
            confirm_result(phone, night, one["table"], **played)
    first, last = sittings[0], sittings[-1]
    late = "East-West were late, so the board could not be played."
    scoring.score_board(hall.director, night, 1, first["ns"], first["ew"], late, percentages=[60, 40])
    outcomes = [scoring.Outcome(weight=30, score_ns=620), scoring.Outcome(weight=70, score_ns=-100)]
    misled = "North was misinformed, and might have bid the game."
    scoring.score_board(hall.director, night, 2, first["ns"], first["ew"], misled, weighted=outcomes)
    adjusting.give_penalty(hall.director, night, first["ew"], 10, "They were late for a second time.")
    turned = "The board lay the wrong way round."
    move_line(hall.director, night, last["boards"][0]["board"], last["ns"], last["ew"], turned, turned=True)
    scoring.release_boards(hall.director, night, range(1, len(usual) + 1))
