"""Makes Chromium lay pages out with only the CSS of Safari 14.0. What that lacks is from MDN's compatibility data."""

import re
from urllib.parse import urlsplit

from tests.support.needs import ROOT

STATIC = ROOT / "service" / "pages" / "static"
# Each is misspelt, so that Chromium drops just what Safari would.
UNKNOWN = re.compile(
    r""":has\(|:focus-visible|(?<![\w-])inset(?=:)|(?:padding|margin)-(?:inline|block)(?=:)|scroll-padding
    |(?<!webkit-)(?:appearance|hyphens)(?=:)|accent-color|aspect-ratio|container-type|color-mix
    |(?<=overflow-wrap:\ )anywhere|(?<=overflow:\ )clip|(?<=\d)(?:cq[wih]|[dsl]vh)|content(?=:[^;]*/\ "")""",
    re.VERBOSE,
)
# A flex box has no gaps. Whether an element is one depends on every sheet, so it is asked of the page.
CLOSE_GAPS = """
const closeGaps = () => {
  const isFlex = (box) => getComputedStyle(box).display.endsWith("flex");
  for (const box of [...document.querySelectorAll("body, body *")].filter(isFlex)) box.style.gap = "0";
};
addEventListener("load", closeGaps);
document.addEventListener("drawn", closeGaps);
"""


def as_old_safari(device):
    device.context.route("**/*.css", _serve_without_newer_css)
    device.context.add_init_script(CLOSE_GAPS)
    return device


def _serve_without_newer_css(route):
    sheet = STATIC.joinpath(*urlsplit(route.request.url).path.split("/")[4:]).read_text(encoding="utf-8")
    older = UNKNOWN.sub(lambda found: f":no-{found[0][1:]}" if found[0][0] == ":" else f"no-{found[0]}", sheet)
    route.fulfill(body=older, content_type="text/css")
