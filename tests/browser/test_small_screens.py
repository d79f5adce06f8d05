"""The pads on a phone of 360 by 640: what covers what, and what is on screen."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.old_safari import as_old_safari
from tests.browser.pad_states import NAMES, STATES, choose, hearts_by_south, open_table
from tests.browser.steps import pads
from tests.browser.steps.boards import members_round, tap_each
from tests.faults.effort import SOAK
from tests.support.corrections import bridge_table, result
from tests.support.records import act, seat

SMALL = {"width": 360, "height": 640}
LOOKS = [("en", "dark", True), ("ru", "light", True), ("fr", "dark", False)]  # the last says: as Safari 14.0
# At each place on the way down the page, every key above the bottom bar must take a tap anywhere on it.
FAULTY_KEYS = """() => {
    const isFolded = (key) => key.closest("details:not([open]) > :not(summary)");
    const keys = [...document.querySelectorAll("#pad :is(button, input, summary)")]
        .filter((key) => key.getClientRects().length && !isFolded(key) && !key.closest(".tick"));
    const faults = new Set(keys.length ? [] : ["there are no keys"]);
    for (let top = 0; top < document.getElementById("pad").offsetHeight + 400; top += 130) {
        scrollTo(0, top);
        const floor = Math.min(innerHeight, document.getElementById("reach").getBoundingClientRect().top);
        for (const key of keys) {
            const box = key.getBoundingClientRect();
            const face = key.closest(".choice") ?? key;
            if (box.height < 43.5 || box.width < 43) faults.add(`too small: ${key.outerHTML}`);
            if (box.left < 0 || box.right > innerWidth) faults.add(`off the side: ${key.outerHTML}`);
            for (const y of [box.top + 3, box.bottom - 3].filter((y) => y > 0 && y < floor - 1)) {
                const above = document.elementFromPoint(box.left + box.width / 2, y);
                if (!face.contains(above) && !above.contains(face)) faults.add(`covered: ${key.outerHTML}`);
            }
        }
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.add("it scrolls sideways");
    return [...faults];
}"""
IS_ON_SCREEN = """(element) => {
    const box = element.getBoundingClientRect();
    const bar = document.getElementById("reach").getBoundingClientRect();
    return box.top >= -1 && box.bottom <= Math.min(innerHeight, bar.top);
}"""


def on_screen(phone, selector, text=None):
    """Wait until all of it is in view, and clear of the bottom bar."""
    found = phone.page.locator(selector).filter(has_text=text)
    expect(found).to_be_in_viewport(ratio=0.99)
    assert found.evaluate(IS_ON_SCREEN)


@pytest.mark.parametrize("look", LOOKS, ids=[look[0] for look in LOOKS])
def test_nothing_covers_a_key_of_any_pad(club, device, look):
    language, scheme, is_old = look
    people, phone = club.players(*NAMES), device(SMALL, locale=language, color_scheme=scheme)
    if is_old:
        as_old_safari(phone)
    for name in list(STATES) if SOAK else list(STATES)[LOOKS.index(look) :: len(LOOKS)]:
        choose(pads.at_table(phone, club, open_table(club, people, name)), name)
        assert phone.page.evaluate(FAULTY_KEYS) == [], name
        phone.page.locator("#pad details").evaluate_all("folds => folds.forEach((fold) => (fold.open = true))")
        assert phone.page.evaluate(FAULTY_KEYS) == [], f"{name}, unfolded"


def test_a_slip_is_mended_on_one_screen_with_the_last_result_and_save(club, device):
    table = bridge_table(club)
    club.act(table.id, result("1C", table.east, 7))
    phone = pads.at_table(as_old_safari(device(SMALL)), club, table.id)

    tap_each(phone, "#result .contract", "4", "♥").tap("South", "#result").page.click("#result .tricks [value='3']")
    assert phone.page.evaluate("scrollY") == 0
    for selector in ("#latest", "#result .contract", "#result .tricks", "#result .save"):
        on_screen(phone, selector)
    ten = phone.page.locator("#result .tricks [value='10']")
    assert "=" in ten.evaluate("key => getComputedStyle(key.nextElementSibling, '::after').content")
    box = ten.bounding_box()
    phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    pads.saved(phone.tap("Save", "#result"))
    assert [hand["tricks"] for hand in club.get(table.path)["hands"]] == [7, 10]


def test_a_revoke_and_the_result_of_the_hand_come_on_screen(club, device):
    people = club.players("Ann", "Bob", "Cy", "Di")
    table = club.table(club.night(), "bridge", people)
    club.act(table, *hearts_by_south(people, "W:KC 3C 5C 2H"))
    phone = pads.by_action(pads.at_table(device(SMALL), club, table))
    revoke = "Cy played 2♥ while able to follow suit."

    phone.page.evaluate("scrollTo(0, 0)")
    for selector in ("#latest", "#play"):
        on_screen(phone, selector)
    phone.page.evaluate("document.getElementById('play').scrollIntoView()")
    phone.tap("4♣", "#play")
    on_screen(phone, "#latest p", revoke)

    phone.page.evaluate("document.getElementById('play').scrollIntoView()")
    place = phone.page.locator("#play [value='6C']").bounding_box()
    pads.saved(phone.tap("Q♣", "#play")).shows(revoke, "#latest")
    assert phone.page.locator("#play [value='6C']").bounding_box() == place  # old news moves no key

    phone.tap("Claim").tap("11", "#claim").tap("Save", "#claim")
    on_screen(phone, "#latest p", "4♥ by Cy, made with 1 over.")
    on_screen(phone, "#latest p", revoke)

    club.act(table, result("1C", people[0], 7))
    expect(phone.shows("1♣ by Ann").page.locator("#latest")).not_to_contain_text(revoke)
    phone.tap("Close the rubber").tap("Score it as unfinished")
    on_screen(phone, "#latest p", "The rubber is closed unfinished.")


def test_a_revoke_in_a_hidden_hand_is_told_only_when_the_last_card_ends_the_hand(club, device):
    people = club.players("Ann", "Bob", "Cy", "Di")
    table, ranks = club.table(club.night(), "bridge", people), "AKQJT98765432"
    # Each holds one suit, but Ann and Bob have changed twos. Ann keeps her heart to the last trick.
    hands = [[rank + suit for rank in ranks] for suit in "SHDC"]
    hands[0][-1], hands[1][-1] = "2H", "2S"
    deal = act("deal", people[0], hands=dict(zip(people, hands, strict=True)))
    club.act(table, seat(people), deal, act("contract", contract="1NT", declarer=people[0]))
    plays = [act("play", people[place], card=hands[place][trick]) for trick in range(13) for place in (1, 2, 3, 0)]
    club.act(table, *plays[:-1])
    phone = pads.by_action(pads.at_table(device(SMALL), club, table))
    expect(phone.page.locator("main")).not_to_contain_text("while able to follow suit")

    phone.page.evaluate("document.getElementById('play').scrollIntoView()")
    phone.tap("2♥", "#play")

    on_screen(phone, "#latest p", "1NT by Ann, 7 down.")
    on_screen(phone, "#latest p", "Ann played 3♠ while able to follow suit.")
    on_screen(phone, "#latest a", "12 irregularities")


def test_members_only_can_be_read_in_the_dark_and_needs_a_figure_to_close_a_round(club, device):
    table = open_table(club, club.players(*NAMES), "members-betting")
    phone = choose(pads.at_table(device(SMALL, color_scheme="dark"), club, table), "members-betting")
    page, version = phone.page, club.get(f"/tables/{table}")["version"]

    plain = page.locator("#play .card:not(.negative)")
    assert set(plain.evaluate_all("cards => cards.map((card) => getComputedStyle(card).backgroundColor)")) == {
        "rgb(255, 253, 247)"
    }
    for counts in (".spaces > p:nth-child(-n + 5)", ".counts small"):
        spans = page.locator(counts).evaluate_all(
            """counts => counts.map((count) => {
                const text = new Range();
                text.selectNodeContents(count);
                return [text.getBoundingClientRect().left, text.getBoundingClientRect().right];
            })"""
        )
        assert min(after[0] - before[1] for before, after in pairwise(spans)) >= 12

    pads.saved(pads.by_action(phone).tap("Save", "#result"))
    assert "enter a 0" in page.locator("#result input").first.evaluate("field => field.validationMessage")
    members_round(phone, {"Boris, tea": 0}).shows("Result: nobody scores.", "#latest")
    pads.saved(pads.saved(phone).tap("Save", "#result"))
    assert club.get(f"/tables/{table}")["version"] == version + 1
