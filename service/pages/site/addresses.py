"""Where each page of the site lies. A link names its file in full, since a disk has no index pages."""

import re
from hashlib import sha256

FRONT_PAGE, PLAYERS_PAGE, RECORD_PAGE = "index.html", "players/index.html", "record/index.html"


def night_page(night_id: str, version: int | None = None) -> str:
    return _versioned("nights", night_id, version)


def board_page(night_id: str, number: int, version: int | None = None) -> str:
    return _versioned("nights", night_id, version, f"board-{number}")


def scorecard_page(night_id: str, pair: str, version: int | None = None) -> str:
    return _versioned("nights", night_id, version, f"pair-{_plain(pair.replace(' ', ''))}")


def competition_page(competition_id: str, version: int | None = None) -> str:
    return _versioned("competitions", competition_id, version)


def year_page(year: str) -> str:
    return f"years/{_plain(year)}.html"


def season_page(season_id: str) -> str:
    return f"seasons/{_plain(season_id)}.html"


def player_page(player_id: str, year: str = "index") -> str:
    return f"players/{_plain(player_id)}/{_plain(year)}.html"


def replay_page(table_id: str) -> str:
    return f"replays/{_plain(table_id)}.html"


def version_page(latest: str, version: int) -> str:
    """Turn the address of the latest version of a night or a competition into that of a numbered one."""
    return latest.removesuffix("index.html") + f"version-{version}.html"


def _versioned(folder: str, subject: str, version: int | None, page: str | None = None) -> str:
    name = "-".join(filter(None, (f"version-{version}" if version else None, page)))
    return f"{folder}/{_plain(subject)}/{name or 'index'}.html"


def _plain(name: str) -> str:
    """Make a name for a file that every disk and host takes, and that differs from others by more than its case."""
    if re.fullmatch("[a-z0-9]{1,40}", name):
        return name
    return f"{re.sub('[^a-z0-9]', '', name.lower())[:20]}-{sha256(name.encode()).hexdigest()[:8]}"
