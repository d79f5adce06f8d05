"""What a treasurer does on a night. Each step starts and ends on a page of that night's books."""

TABS = "main .tabs"


def open_tonight(device, club):
    device.open(f"/{club}/books").tap("Open tonight’s books")


def enter_float(device, cash, chips):
    device.type("Cash in the box", cash).type("Chips in the case", chips).tap("Enter the float")
    device.shows("The float is entered.")


def buy_in(device, name, paid=True, top_up_table=None):
    _choose_player(device, name)
    if top_up_table:
        device.tap(f"Top up the stack at table {top_up_table}")
    device.tap("Paid" if paid else "On credit").shows(f"{name} gets")


def cash_out(device, name, chips=None):
    """Gives the receipt's text."""
    _choose_player(device, name)
    if chips is not None:
        device.type("Chips handed back", chips)
    device.tap("Cash out").shows(f"{name} returns")
    receipt = device.download("Save the receipt")
    device.tap("Back to the night")
    return receipt


def count(device, in_play=None, cash=None, stacks=None):
    device.tap("Count", TABS)
    figures = {"All stacks and pots together": in_play, "Cash in the box": cash}
    if stacks:
        device.tap("Or each stack and pot")
    for label, figure in (figures | (stacks or {})).items():
        if figure is not None:
            device.type(label, figure)
    device.tap("Compare with the books")


def accept_difference(device):
    device.tap("Accept the difference").tap("Make the books match the count").shows("This difference was accepted")


def fine(device, name, chips):
    _choose_player(device, name)
    device.tap("Take a fine").type("Chips", chips, "#fine-chips").tap("Enter it", "#fine-chips")


def award_prizes(device, *amounts, game=None):
    device.tap("Prizes", TABS)
    if game:
        device.tap(f"Prizes for one game: {game}")
    form = "details[open] form" if game else "#prizes-night"
    for place, amount in enumerate(amounts, start=1):
        device.type(f"Place {place}", amount, form)
    device.tap("Award the prizes", form).shows("The prizes are awarded.")


def close_books(device):
    device.tap("Report", TABS).tap("Close the night").shows("The night is closed.")


def _choose_player(device, name):
    if not device.page.locator(".people").count():
        device.tap("Players", TABS)
    device.tap(name, ".people")


def books_page(phone, name):
    return phone.tap("Pages of the books").tap(name, TABS)
