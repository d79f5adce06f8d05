"""A newcomer's first minutes in the sample club."""

import re

from playwright.sync_api import expect

from tests.support.processes import serving

OFF_SCREEN = """() => [...document.querySelectorAll(".masthead a, .tabs a")]
    .filter((link) => !link.offsetWidth || link.getBoundingClientRect().right > innerWidth)
    .map((link) => link.textContent)"""


def test_the_tour_leads_to_a_replay_that_plays_and_the_tabs_stay_on_screen(demo, device):
    with serving(demo.installation.folder) as server:
        phone = device(port=server.port).open(f"/demo/welcome/{demo.made['password']}").must_be_usable("demo.tour")
        phone.tap("Watch a hand again").shows("Step 2 of 49")
        expect(phone.page.locator("#felt .card").first).to_be_visible()
        phone.tap("Play it").shows(re.compile("Step [4-9] of")).tap("Pause").shows("Play it")
        phone.type("Step", 47).shows("Step 47 of").tap("Play it").shows("Step 49 of").shows("Play it")

        page = phone.open("/demo/books").page
        assert page.locator(".masthead").bounding_box()["height"] < 70
        assert page.locator(".tabs").bounding_box()["height"] < 5
        page.get_by_role("button", name="Pages of the books").press("Tab")
        expect(page.get_by_role("link", name="Balances", exact=True)).to_be_focused()
        expect(page.get_by_role("link", name="Debtors", exact=True)).to_be_in_viewport(ratio=0.99)

        phone.tap("Русский").open(f"/demo/nights/{demo.made['nights'][-1]}").tap("Меню")
        phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert phone.page.evaluate(OFF_SCREEN) == []

        stops = phone.open("/demo/tour").page.locator("main h2 a").evaluate_all("(all) => all.map((a) => a.href)")
        for address in (*stops, "/demo/books"):
            phone.open(address).page.evaluate("document.documentElement.style.fontSize = '200%'")
            assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360, address
        phone.page.close()
