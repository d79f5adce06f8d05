"""Fifteen pairs play 24 boards. Table 1 is scored in a browser for two rounds, or with CARDNIGHT_SOAK for all."""

import os
import re
from collections import defaultdict
from fractions import Fraction
from random import Random

from playwright.sync_api import expect

from tests.browser.steps import desk as steps

ROUNDS_ON_THE_PAD = 8 if os.environ.get("CARDNIGHT_SOAK") else 2
NS_VULNERABLE = {2, 4, 5, 7, 10, 12, 13, 15}
NO_FETCH = "void (window.fetch = () => Promise.reject(new TypeError()))"


def three_no_trumps(board, tricks):
    """North's score, from the scoring table."""
    is_vulnerable = (board - 1) % 16 + 1 in NS_VULNERABLE
    if tricks < 9:
        return (tricks - 9) * (100 if is_vulnerable else 50)
    return (600 if is_vulnerable else 400) + 30 * (tricks - 9)


def percentages(travellers, average_plus, average_minus):
    """Matchpoints with Neuberg's formula on eight tables, and one artificial score by Law 12C2."""
    shares = defaultdict(list)
    for lines in travellers.values():
        for (ns, ew), score in lines.items():
            beaten = sum(2 * (score > other) + (score == other) for other in lines.values()) - 1
            share = (Fraction((beaten + 1) * 8, len(lines)) - 1) / 14
            shares[ns].append(share)
            shares[ew].append(1 - share)
    mean = {pair: sum(own) / len(own) for pair, own in shares.items()}
    shares[average_plus].append(max(mean[average_plus], Fraction(3, 5)))
    shares[average_minus].append(min(mean[average_minus], Fraction(2, 5)))
    return {pair: f"{float(100 * sum(own) / len(own)):.2f}" for pair, own in shares.items()}


class Room:
    """Makes up each table's results, and keeps the travellers that they should give."""

    def __init__(self, club, api):
        self.club, self.api, self.random, self.travellers = club, api, Random(19), defaultdict(dict)
        self.pads = [club.with_token(card["secret"]) for card in club.post(f"{api}/movement/passes")["items"]]

    def sittings(self, number):
        planned = self.club.get(f"{self.api}/movement")["sittings"]
        return [one for one in planned if one["round"] == number and not one["off"]]

    def results(self, sitting):
        for board in (slot["board"] for slot in sitting["boards"]):
            tricks = self.random.randint(7, 11)
            self.travellers[board][sitting["ns"], sitting["ew"]] = three_no_trumps(board, tricks)
            yield board, tricks

    def play_by_the_api(self, sitting):
        table, pairs = sitting["table"], [sitting["ns"], sitting["ew"]]
        for board, tricks in self.results(sitting):
            played = {"board": board, "pairs": pairs, "contract": "3NT", "declarer": "N", "tricks": tricks}
            for step in ("results", "confirmations"):
                self.pads[table - 1].post(f"{self.api}/tables/{table}/{step}", played)


def enter(phone, board, tricks):
    phone.page.locator(f"[data-board='{board}']:visible").click()
    for name, value in (("level", 3), ("strain", "NT"), ("declarer", "N"), ("tricks", tricks)):
        phone.page.check(f"#entry [name={name}][value='{value}']")
    return phone.tap("Save")


def test_an_evening_with_its_slips_ends_in_the_ranking_that_its_scores_give(club, desk, device):
    night = club.night()
    api, pages = f"/nights/{night}/duplicate", f"/{club.club}/nights/{night}/duplicate"
    players = club.players(*(f"Player {number}" for number in range(1, 33)))
    for pair in range(15):
        club.post(f"{api}/pairs", {"pair": str(pair + 1), "players": players[2 * pair : 2 * pair + 2]})
    desk.open(f"{pages}/movement").type("Pairs", 15).tap("Show the movements")
    desk.page.check("[name=shows_scores]")
    desk.page.click("[name=offer][value$='8x3-1']")
    desk.shows("Round 1 of 8").tap("Pair cards").shows("Sit out").must_be_usable("evening.cards", "pairs")
    desk.tap("Movement").tap("Table cards").must_be_usable("evening.cards")
    assert desk.sheets() == [8, 8]
    pin = desk.page.locator(".pin").first.inner_text()
    phone, other = (device().open(f"/{club.club}/").type("Table PIN", pin).tap("Go to the table") for _ in range(2))
    room = Room(club, api)

    # A slip is mended before it is agreed. The opponents confirm the next board on their own phone, unseen.
    first, *others = room.sittings(1)
    boards = list(room.results(first))
    phone.must_be_usable("evening_pad.pad").must_be_light()
    enter(phone, boards[0][0], 13).shows("+520 to North-South").must_be_usable("evening_pad.pad", "confirming")
    phone.tap("Change it").must_be_usable("evening_pad.pad", "entry").page.check(
        f"[name=tricks][value='{boards[0][1]}']"
    )
    phone.tap("Save").tap("We agree").shows("Board 1 so far")
    enter(phone, *boards[1])
    other.shows("Not confirmed", f"[data-round='1'] [data-board='{boards[1][0]}']")
    assert "3NT" not in other.page.inner_html("[data-round='1']")
    enter(other, *boards[1])
    expect(phone.page.locator("[data-state=done]")).to_have_count(2)
    other.page.close()
    # The third is confirmed by personal link.
    enter(phone, *boards[2]).shows("to North-South")
    link = club.post(f"/players/{players[2 * int(first['ew']) - 1]}/link")["token"]
    east = device().open(f"/{club.club}/me/{link}").tap("My rounds").must_be_usable("own_rounds.rounds")
    east.tap("Confirm").shows("It is confirmed.").page.close()
    phone.shows(f"Pair {first['ew']} goes to table").must_be_usable("evening_pad.pad", "over")
    for sitting in others:
        room.play_by_the_api(sitting)

    phone.tap("Call the director").shows("The director has been called.")
    desk.open(f"{pages}/movement").shows("Table 1 calls the director").tap("I am coming")
    phone.shows("Call the director")
    desk.shows("Round 2 of 8").tap("Another pair has come").tap("Add the pair")
    desk.shows("The new pair has the number 16.")
    club.post(f"{api}/pairs", {"pair": "16", "players": players[30:]})
    expect(phone.page.locator("[data-off]")).to_have_count(0)
    for number in range(2, 9):
        for sitting in room.sittings(number):
            if sitting["table"] > 1 or number > ROUNDS_ON_THE_PAD:
                room.play_by_the_api(sitting)
                continue
            phone.context.set_offline(number == 2)
            phone.tap(f"Go on to round {number}")
            for board, tricks in room.results(sitting):
                enter(phone, board, tricks).tap("We agree")
            phone.shows("Not sent yet" if number == 2 else "Done").context.set_offline(False)
            expect(phone.page.locator(f"[data-round='{number}'] [data-state=done]")).to_have_count(3)

    travellers = room.travellers
    (plus, minus), (ns, ew) = next(iter(travellers[4])), next(iter(travellers[5]))
    del travellers[4][plus, minus]
    travellers[5][ew, ns] = travellers[5].pop((ns, ew))
    desk.open(f"{pages}/travellers?board=4").type("Result, line 1", "A+ A-").tap("Save, and go to the next board")
    desk.tap("A score belongs to another board, or the pairs sat the wrong way round").tap(
        "They sat the wrong way round"
    )
    desk.type("What happened", "The board was turned").tap("Move the score").tap("Movement").shows(
        "All rounds are played"
    )
    desk.must_be_usable("evening.movement", "played")

    steps.publish(steps.go_to(desk, "Finish"))
    rows = device().open(f"/{club.club}/results/{night}").page.locator("tbody tr:has-text('%')").all_inner_texts()
    shown = {
        str((int(re.search(r"Player (\d+)", row)[1]) + 1) // 2): re.search(r"(\d+\.\d\d)%", row)[1] for row in rows
    }
    assert shown == percentages(travellers, plus, minus)


def test_the_pad_opens_again_without_a_connection_and_lists_no_waiting_result(club, device):
    api = f"/nights/{club.night()}/duplicate/movement"
    club.post(api, {"pairs": 10, "boards": 15, "offer": "mitchell-5x3-2"})
    first, second, *_ = (f"/{club.club}/t/{card['secret']}" for card in club.post(f"{api}/passes")["items"])
    phone = device().open(first)
    address = phone.page.url
    # One request refreshes the page, and the next renews the browser's copy of it.
    phone.page.wait_for_function(
        "() => performance.getEntriesByName(location.href).filter((one) => one.initiatorType === 'fetch').length > 1"
    )
    phone.context.set_offline(True)
    enter(phone, 1, 9).tap("We agree")
    # Chromium's offline emulation can lapse as a page is left, which would let a last retry through.
    phone.context.add_init_script(NO_FETCH)
    phone.page.evaluate(NO_FETCH)
    phone.page.goto("about:blank")

    phone.open(address).shows("Not sent yet Board 1 Board 1 confirmed").context.set_offline(False)
    phone.open(second).shows("This phone has entries that are not sent yet. Table 1 Board 1 Board 1 confirmed")
