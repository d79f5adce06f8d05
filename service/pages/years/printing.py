"""Pages that are files of their own, for an examiner. They need no server, and carry their styles within them."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from events.books.entries import Cash
from events.wording import Translate
from service.pages.charts import line_chart
from service.pages.language import language
from service.usecases.years import examining
from service.usecases.years.examining import Examination, Pack

PAGES = "service.pages"
PACK_PAGES = {
    "read-me.html": "years/files/read_me.html",
    "accounts.html": "years/files/accounts.html",
    "reconciliation.html": "years/files/reconciliation.html",
    "audit.html": "years/files/audit.html",
}


class Printer:
    """Draws the examiner's pages in one language."""

    def __init__(self, code: str) -> None:
        self._language = language(code)

    def wording(self, currency: str | None, minor_digits: int) -> Translate:
        spoken = self._language
        return lambda words: (
            spoken.money(int(words), currency, minor_digits) if isinstance(words, Cash) else spoken.fact(words)
        )

    def pack_pages(self, pack: Pack) -> Mapping[str, str]:
        templates = self._templates(pack["accounts"]["currency"], pack["accounts"]["minor_digits"])
        return {name: templates.get_template(template).render(pack) for name, template in PACK_PAGES.items()}

    def examination_page(self, examination: Examination, archive_name: str) -> str:
        verified, papers, kept_size = examination
        currency = (papers["accounts"]["currency"], papers["accounts"]["minor_digits"]) if papers else (None, 0)
        template = self._templates(*currency).get_template("years/files/examination.html")
        return template.render(papers or {}, audit=verified, kept_size=kept_size, archive_name=archive_name)

    def _templates(self, currency: str | None, minor_digits: int) -> Environment:
        spoken = self._language
        templates = Environment(
            loader=PackageLoader(PAGES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        templates.globals |= {
            "_": spoken.text,
            "_n": spoken.plural,
            "line_chart": line_chart,
            "language": spoken.code,
            "inline_styles": _styles(),
            "is_file": True,
            "ARCHIVE": examining.ARCHIVE,
            "CHECKPOINT": examining.CHECKPOINT,
        }
        templates.filters |= {
            "date": spoken.date,
            "number": spoken.number,
            "money": lambda amount: spoken.money(amount, currency, minor_digits),
            "money_of": lambda amount, of: spoken.money(amount, of["currency"], of["minor_digits"]),
        }
        return templates


@cache
def _styles() -> Markup:
    def sheet(name: str) -> str:
        return (files(PAGES) / "static" / name).read_text("utf-8")

    # A page rule cannot stand inside a media rule in every browser, so the sheet for print has an element of its own.
    on_screen = "".join(map(sheet, ("base.css", "books.css", "accounts.css")))
    return Markup(f'<style>{on_screen}</style>\n<style media="print">{sheet("print.css")}</style>')
