"""Takes the manual's pictures from the sample club: `make pictures`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from service.app import create_app
from service.usecases.context import operator_of
from service.usecases.demo.season import make_demo
from service.usecases.demo.tour import show_tour
from service.usecases.installation import Installation
from tests.support.browser import PHONE, Device, chromium
from tests.support.needs import ROOT
from tests.support.processes import serving

FOLDER = ROOT / "docs" / "pictures"
WINDOW = {"width": 1100, "height": 760}
PADS = ("bridge", "picket", "members-only", "card-lotto")
GAP, BACKGROUND = 20, "#d8d0bc"
COLOURS = 96  # enough for flat pages, and it keeps each file small


def addresses(demo, tour):
    """Each picture of a laptop's screen, with the address of its page."""
    tonight, published = demo["nights"][-1], demo["nights"][-3]
    return {
        "desk": f"nights/{tonight}",
        "replay": f"tables/{tour['replay']}/replay?step=30",
        "case": f"disputes/{tour['dispute']}",
        "season": f"seasons/{demo['season']}",
        "results": f"results/{published}",
        "books": f"books/{tonight}",
        "accounts": f"books/years/{tour['year']}",
        "audit": "audit",
    }


def screen(device):
    return Image.open(BytesIO(device.page.screenshot())).convert("RGB")


def side_by_side(screens):
    width, height = screens[0].size
    picture = Image.new("RGB", (GAP + len(screens) * (width + GAP), height + 2 * GAP), BACKGROUND)
    for place, one in enumerate(screens):
        picture.paste(one, (GAP + place * (width + GAP), GAP))
    return picture


def save(name, picture):
    picture.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def pad(phone, demo, game):
    table = next(table for table in demo["tables"] if table["game"] == game)
    return screen(phone.open(f"/{demo['club']}/t/{table['secret']}"))


def take_pictures(folder):
    with Installation(folder) as installation:
        demo, routes = make_demo(installation), create_app(installation).url_map
        tour = show_tour(operator_of(installation, demo["club"]))
    with serving(folder) as server, chromium() as browser:
        laptop = Device(browser, server.port, routes, WINDOW).open(f"/{demo['club']}/welcome/{demo['password']}")
        for name, address in addresses(demo, tour).items():
            laptop.open(f"/{demo['club']}/{address}")
            if name == "audit":
                laptop.tap("Run the audit")
            save(name, screen(laptop))
        phones = [Device(browser, server.port, routes, PHONE) for _ in PADS]
        save("phones", side_by_side([pad(phone, demo, game) for phone, game in zip(phones, PADS, strict=True)]))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        take_pictures(Path(temporary))
