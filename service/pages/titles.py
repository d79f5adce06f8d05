"""What people call the games, cards, roles and units that the record stores as codes."""

from flask import current_app

from events.games.registry import PACKAGES
from events.wording import Translate, say
from service.pages.games.packs import CARD_TITLES

_TITLES = {
    "admin": say("Admin"),
    "director": say("Director"),
    "treasurer": say("Treasurer"),
    "auditor": say("Auditor"),
    "results": say("Results only"),
    "scorer": say("A phone at the table"),
    "player": say("Player"),
    "cash": say("Cash"),
    "chips": say("Chips"),
    **CARD_TITLES,
}


def game_title(game: str) -> str:
    return str(current_app.jinja_env.get_template(f"games/{game}/labels.html").module.title())  # type: ignore[attr-defined]


def title_of(code: str, translate: Translate) -> str:
    if code in PACKAGES:
        return game_title(code)
    return _TITLES[code].render(translate=translate) if code in _TITLES else translate(code)
