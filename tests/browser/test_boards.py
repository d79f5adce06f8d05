"""Card lotto, picket and Members Only, each recorded both ways. The figures are worked by hand."""

import pytest
from playwright.sync_api import expect

from events.games.cards import PACKS
from events.games.picket.pack import PICKET
from service.pages.language import language
from tests.browser.steps.boards import (
    basta,
    enter_figures,
    lotto_round,
    members_play,
    members_round,
    picket_hand,
    tap_each,
)
from tests.browser.steps.pads import at_table, by_action, end_table, replay_to_the_end, saved

NAMES = ("Ann", "Bob", "Cy", "Dot", "Eve")
SHORT_PACK = [language("en").notation(card) for card in PACKS[32]]

RENEW_COPY = """async () => {
  const script = performance.getEntriesByType("resource").find(({ name }) => name.includes("/safeguards.js"));
  (await import(script.name)).renewCopy(0);
}"""


class Sitting:
    """A table of the first few players, and its scorer's phone."""

    def __init__(self, club, phone, game, seats, **options):
        self.club, self.phone, self.ids = club, phone, club.players(*NAMES)
        if game == "card-lotto":
            options["caller"] = self.ids[seats]
        self.table = club.table(club.night(), game, self.ids[:seats], **options)
        at_table(phone, club, self.table)

    def act(self, *actions):
        self.club.act(self.table, *actions)

    def reads_back(self, words):
        saved(self.phone).shows(words, "#latest")

    def looks_well(self, name):
        self.phone.must_be_usable("table.pad", name).must_be_light()

    def figures(self, unit="chips"):
        return list(self.club.get(f"/tables/{self.table}")[unit].values())

    def end(self):
        end_table(self.phone).shows("The table is finished")
        self.replays()

    def replays(self):
        replay_to_the_end(self.phone, self.club, self.table)


@pytest.fixture
def sit(club, device):
    return lambda game, seats, **options: Sitting(club, device(), game, seats, **options)


def test_lotto_by_results_with_no_link(sit):
    table = sit("card-lotto", 3)
    phone = table.phone
    phone.context.set_offline(True)
    with phone.budget(8):
        lotto_round(phone, {"Ann": 25, "Bob": 16, "Dot": 0}, first="Ann", fined={"Cy": 4})
    phone.tap("Deal", "#deal").shows("Left in the pot: 65")  # 51 - 41 + 4, and 51 more
    enter_figures(phone, "#result", {"Bob": 66})
    phone.shows("That is more than the pot holds.")
    phone.context.set_offline(False)
    phone.shows("Dot deals.", "#latest").shows("That is more than the pot holds.")  # the typist is not disturbed
    phone.page.keyboard.press("Backspace")
    phone.shows("Left in the pot: 59")
    table.looks_well("lotto-result")
    table.end()
    assert table.figures() == [-17 + 25 + 7, -17 + 16 + 7, -17 - 4, 0]


def test_lotto_called_card_by_card_through_a_cut_link(sit):
    table = sit("card-lotto", 3, pack=32)
    phone = by_action(table.phone).tap("Deal", "#deal").tap("Ann", "#buy").tap("Bob", "#sell")
    phone.shows("Laid out: 0 of 26")
    basta(phone, 12, 7, 4, 3)
    with phone.budget(25):
        tap_each(phone, "#calling", *SHORT_PACK[:5])
        table.reads_back("Dot calls 10♠.")
        table.looks_well("lotto-calling")
        key = phone.page.locator("#calling [value='7C']")
        place = key.bounding_box()
        phone.context.set_offline(True)
        tap_each(phone, "#calling", *SHORT_PACK[5:9]).shows("No connection")
        assert key.bounding_box() == place
        with phone.page.expect_event("requestfailed", lambda request: request.url == phone.page.url):
            phone.page.evaluate(RENEW_COPY)  # as when the connection drops just before a lull
        phone.page.goto(phone.page.url)  # the browser's own copy, which lacks the latest calls
        phone.shows("To call: 16")
        expect(phone.page.locator("#calling button:disabled")).to_have_count(9)
        for card in SHORT_PACK[9:15]:  # so quick that the browser takes them for one multiple tap
            phone.page.get_by_role("button", name=card, exact=True).dispatch_event("click", {"detail": 2})
        phone.tap("7♣").shows("Called: 7♣").tap("Undo").tap("Yes").shows("Called: 8♥")
        phone.context.set_offline(False)
        tap_each(phone, "#calling", *SHORT_PACK[15:25])
    table.reads_back("Dot calls A♣.")
    assert table.club.get(f"/tables/{table.table}")["view"]["called"] == list(PACKS[32][:25])
    tap_each(phone.tap("Buys one of the last three cards"), "#buy_last", "Cy", "K♣")
    table.reads_back("Cy buys K♣")
    phone.tap("Someone has covered everything").tap("Ann", "#claim")
    table.reads_back("Ann claims")
    tap_each(phone.tap("Bob", "#pile-1"), "#pile-2", "Cy", "Had covered it, so pays a fine instead")
    phone.tap("Dot", "#pile-3").tap("Nobody", "#pile-4")
    table.looks_well("lotto-prizes")
    phone.tap("Save", "#prizes")
    table.reads_back("Cy is fined 7")
    table.end()  # 32 - 21 + 7 are left, six for each winner
    assert table.figures() == [-11 + 5 + 6, -10 + 1 + 12 + 6, -10 - 1 - 7, -1 + 4 + 6]


def test_lotto_with_the_hands_written_down(sit):
    table = sit("card-lotto", 2, pack=32)
    ann, _, caller = table.ids[:3]
    phone = by_action(table.phone).tap("Deal, and write down the hands")
    tap_each(phone, "#open-deal", "7♣", "Take the last card back", *SHORT_PACK, "Save")
    tap_each(phone.tap("Sells a card"), "#sell-card", "Ann", "A♠")
    basta(phone, 12, 8, 4, 3)
    table.reads_back("basta")
    table.act(*({"type": "call", "by": caller, "card": card} for card in PACKS[32][7:]))
    table.act(*({"type": "cover", "by": ann, "card": card} for card in PACKS[32][8:16]))
    table.reads_back("Ann covers 7♥.")
    tap_each(phone.tap("Covers a card"), "#cover", "Ann", "7♠")
    table.reads_back("Ann covers 7♠.")
    tap_each(phone, "#reveal", "Q♠", "A♠", "K♠", "J♠")
    table.looks_well("lotto-open")
    phone.tap("Save", "#reveal")
    table.reads_back("Q♠, A♠, K♠, J♠")
    table.replays()
    assert table.figures() == [-16 + 1 + 12 + 4 + 3, -16, -1 + 8]


def test_picket_by_results(sit):
    table = sit("picket", 5)
    phone = table.phone
    with phone.budget(6):
        picket_hand(phone, "Cy", {"Ann": 10, "Bob": 25, "Dot": 0, "Eve": 5})
    table.reads_back("Cy wins 40")
    phone.tap("Several winners, or several hands")
    enter_figures(phone, "#stretch", {"Ann gains": 20, "Bob gains": 3, "Eve loses": 20})
    phone.tap("Save", "#stretch").shows("Gained: 23. Lost: 20.").type("Dot loses", 3)
    table.looks_well("picket-result")
    phone.tap("Save", "#stretch")
    table.reads_back("Dot loses 3")
    table.end()
    assert table.figures() == [10, -22, 40, -3, -25]


def test_picket_bet_by_bet(sit):
    table = sit("picket", 3, stack=30, ante=1)
    ann, bob, _ = table.ids[:3]
    phone = by_action(table.phone).tap("Cy", "#deal")
    phone.tap("Exchange cards").tap("Two cards", f"#exchange-{bob}")
    phone.tap("5", "#bet").shows("Bob to bet").type("Other bet", 7).tap("Bet").shows("Cy to bet").tap("2", "#bet")
    phone.tap("Stay in").shows("Bob to bet")
    table.looks_well("picket-betting")
    phone.tap("All in").shows("Cy to bet").tap("Fold").tap("Call for 24").tap("Ann", "#show")
    tap_each(phone, "#show", "12 King of Wolves", "4 Palace", "3 Poisoned Cup", "2 Quill", "1 Grey Ship", "Save")
    tap_each(phone, "#show", "5 Five A", "Save")  # five cards were not enough
    table.reads_back("Ann shows King of Wolves")
    table.looks_well("picket-showdown")
    martial = ("Red Captain", "Black Sergeant", "Gold Guard", "Green Archer", "White Swordsman")
    tap_each(phone, "#show", "9 Lord of Blades", *(f"7 {name}" for name in martial), "Save").shows("The picket")
    assert table.figures() == [-30, 33, -3]
    tap_each(phone.tap("Top up a stack"), "#top-up", "Ann").type("Chips added", 10).tap("Save", "#top-up")
    table.reads_back("Ann tops up by 10.")
    tap_each(
        phone.tap("Deal, and write down hands"), "#open-deal", "9 Lord of Blades", *(f"7 {name}" for name in martial)
    )
    phone.tap("Save", "#open-deal")
    table.reads_back("Ann deals.")
    phone.tap("Exchange cards").tap("7 Gold Guard", "#discards").tap("2 Book", "#draws").tap("Save", "#exchange")
    table.reads_back("Ann exchanges cards.")
    held = table.club.get(f"/tables/{table.table}")["view"]["hands"][ann]["cards"]
    assert set(held) == {*PICKET, "book"} - {"gold-guard"}
    table.end()
    assert table.figures() == [-30, 33, -3]


def test_members_only_by_results(sit):
    table = sit("members-only", 4)
    with table.phone.budget(6):
        members_round(table.phone, {"Ann, hat": 9, "Ann, tea": 4, "Bob, umbrella": 5, "Cy, Big Ben": 6, "Dot, tea": 2})
    table.reads_back("Cy wins 6 in Big Ben")
    table.looks_well("members-result")
    members_round(table.phone, {"Ann, tea": 1, "Dot, newspaper": 8}).shows("The table is finished")
    table.replays()
    assert table.figures("points") == [14, 5, 6, 8]


def test_members_only_turn_by_turn(sit):
    table = sit("members-only", 3)
    ann, bob, cy = table.ids[:3]
    phone = by_action(table.phone).tap("Cy", "#deal")
    phone.tap("hat", "#up-first").tap("minus tea", "#up-second").tap("Deal", "#deal")
    members_play(phone, "hat", "hat").tap("Ann places a bet")
    tap_each(phone, "#bet", "The double", "With the white", "hat: At least 8")
    table.reads_back("Ann bets the double and the white on hat: at least 8.")
    phone.tap("minus tea", "#cards-first")
    expect(phone.page.locator("#cards-second [value=no-tea]")).to_be_disabled()  # there are only two
    phone.tap("tea", "#cards-second").tap("Bob places a bet").tap("tea: At most 1")
    members_play(phone, "hat", "hat").tap("Cy places a bet").tap("hat: At most 5")
    members_play(phone, "hat", "umbrella").tap("Ann places a bet")
    expect(phone.page.get_by_role("button", name="hat: At least 8")).to_be_disabled()
    table.looks_well("members-betting")
    pairs = [["hat", "hat"], *[["newspaper", "big-ben"]] * 9]
    table.act(
        *({"type": "play", "by": by, "cards": cards} for by, cards in zip([bob, cy, ann] * 4, pairs, strict=False))
    )
    phone.shows("Cy to play")
    members_play(phone, "tea", "tea").tap("Score the round")
    table.reads_back("The round is scored.")
    table.end()
    assert table.figures("points") == [9, 5, 0]  # eight hats, and three teas less two
