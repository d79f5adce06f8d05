"""What a scorer does on a table's page."""

import re

from playwright.sync_api import expect

from service.pages.language import language


def at_table(phone, club, table):
    """Scan the table's QR code."""
    return phone.open(f"/{club.club}/t/{club.post(f'/tables/{table}/pass')['secret']}")


def saved(phone):
    """Wait until nothing is unsent and the page shows what was stored."""
    expect(phone.page.locator("#queue")).to_be_hidden()
    expect(phone.page.locator("#table")).to_have_attribute("data-current", "true")
    return phone


def by_action(phone):
    return phone.tap("Record action by action")


def end_table(phone):
    return saved(phone.tap("End the table").tap("Yes"))


def undo(phone):
    return phone.tap("Undo").tap("Yes")


def call_director(phone):
    return phone.tap("Call the director").tap("Yes")


def start_rubber(phone, dealer=None):
    if dealer:
        phone.tap(dealer, "#seat")
    return saved(phone.tap("Start the rubber"))


def choose_result(phone, contract, declarer, tricks):
    """A contract such as 3NT or 4♥×."""
    phone.tap(contract[0], "#result .contract")
    phone.tap(contract[1:].rstrip("×"), "#result .contract")
    if "×" in contract:
        phone.tap("Redoubled" if "××" in contract else "Doubled", "#result")
    return phone.tap(declarer, "#result").tap(str(tricks), "#result .tricks")


def bridge_result(phone, contract, declarer, tricks):
    return choose_result(phone, contract, declarer, tricks).tap("Save", "#result")


def join(phone, name):
    return saved(phone.tap("Someone joins").tap(name, "#join").tap("Save", "#join"))


def substitute(phone, new, old):
    phone.tap("A substitute").tap(old, "#substitute fieldset:has(> .keys [name=for])")
    return saved(phone.tap(new, "#substitute fieldset:has(> .keys [name=player])").tap("Save", "#substitute"))


def close_rubber(phone):
    return saved(phone.tap("Close the rubber").tap("Score it as unfinished"))


def shif_result(phone, winner):
    return saved(phone.tap(winner, "#result fieldset:has(> .keys [name=winner])").tap("Save", "#result"))


def replay_to_the_end(phone, club, table):
    """From a table's page to its replay, and back."""
    steps, pad = club.get(f"/tables/{table}/replay")["steps"], phone.page.url
    phone.open(f"{pad}/replay?step=0").tap("Next").shows(f"Step 1 of {len(steps)}")
    if len(steps) > 1:
        phone.tap("To the end").shows(f"Step {len(steps)} of {len(steps)}")
    # The API spells a card QS, and a page Q♠.
    words = re.sub(r"\b[2-9TJQKA][SHDC]\b", lambda card: language("en").notation(card[0]), steps[-1]["words"])
    return phone.shows(words, "#entry").open(pad)


def leave(phone, name):
    return saved(phone.tap("Someone leaves").tap(name, "#leave").tap("Save", "#leave"))


def move(phone, words, label):
    """Tap a button on the line of the ordering screen that has these words."""
    phone.page.locator("#ordering [data-line]", has_text=words).get_by_role("button", name=label, exact=True).click()
    phone.page.locator("#ordering fieldset:enabled").wait_for()
    return phone
