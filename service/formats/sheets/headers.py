"""Finding a sheet's header, in English, French or Russian, in any case and order."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from events.standings.events import IMPS, MATCHPOINTS, PERCENTAGE, POINTS
from service.formats.sheets.grid import Cell, SheetRow, vocabulary, words

DEEPEST_HEADER = 50  # how many filled rows may stand above it

_COLUMNS = vocabulary(
    {
        "player": "player, players, player name, player's name, full name, member name, participant, joueur, joueurs, "
        "joueuse, nom du joueur, nom complet, nom et prénom, prénom et nom, nom prénom, prénom nom, игрок, игроки, "
        "имя игрока, участник, фио, ф и о, фамилия и имя, имя и фамилия, фамилия имя, полное имя",
        "name": "name, names, nom, noms, имя",
        "member": "member, members, membre, membres, adhérent, член клуба",
        "first": "first name, firstname, given name, forename, prénom",
        "last": "last name, lastname, surname, family name, nom de famille, фамилия",
        "status": "status, membership, member or guest, statut, статус",
        "guest": "guest, invité, гость",
        "date": "date, date played, night, evening, soirée, date de la soirée, дата, дата игры, вечер",
        "game": "game, jeu, игра",
        "table": "table, table no, table number, n table, no table, n de table, no de table, numéro de table, стол, "
        "номер стола, no стола",
        "round": "round, session, rubber, manche, tour, partie, тур, раунд, партия",
        "points": "points, point, pts, score, total points, очки, баллы, счёт",
        "award": "percent, percentage, per cent, pct, imps, imp, matchpoints, match points, pourcentage, процент, "
        "проценты, импы",
        "chips": "chips, chips won, net chips, chip balance, chips balance, balance chips, opening chips, jetons, "
        "solde jetons, solde en jetons, фишки, баланс фишек, остаток фишек, баланс фишки",
        "place": "place, position, pos, rank, placing, rang, classement, место",
        "cash": "balance, opening balance, cash, cash balance, opening cash, money, amount, solde, solde initial, "
        "solde d'ouverture, solde de départ, montant, espèces, argent, баланс, начальный баланс, остаток, "
        "начальный остаток, входящий остаток, сальдо, начальное сальдо, сумма, деньги",
        "debt": "owes, debt, owes the club, dette, doit, долг, задолженность",
        "unit": "unit, unité, единица",
    }
)
NAMING = ("player", "name", "member", "first", "last")
_PERCENT = re.compile(r"%|p|пр", re.IGNORECASE)
_AS_OF = re.compile(r" (?:(?:(?:as )?(?:at|of|on) |au |на )?\d.*|[bc] f|(?:brought|carried) forward|reporte)$")
_ASIDE = re.compile(r"(?:[(\[,]|\s(?:in |en |в )?(?:eur|usd|gbp|chf|rub|руб)).*", re.DOTALL | re.IGNORECASE)


class Header(NamedTuple):
    row: SheetRow
    columns: dict[str, int]  # each field's index
    repeated: list[str]  # fields that more than one column claims


def field_of(cell: Cell) -> str | None:
    """Find the field that a header cell names, ignoring a remark as in "Balance (EUR)" or "Balance at 1 May"."""
    if cell == "%":
        return "award"
    keyword = words(cell)
    dated = _COLUMNS.get(_AS_OF.sub("", keyword))
    field = _COLUMNS.get(keyword) or _COLUMNS.get(words(_ASIDE.sub("", str(cell))))
    return field or (dated if dated in ("cash", "debt", "chips") else None)


def as_header(row: SheetRow) -> Header:
    header = Header(row, {}, [])
    for index, cell in enumerate(row.cells):
        if cell != "" and (field := field_of(cell)) and header.columns.setdefault(field, index) != index:
            header.repeated.append(field)
    # Duplicate's measures stand for points where a sheet has none. Of several, a percentage allows for sitting out.
    if header.columns.pop("award", None) is not None and "points" not in header.columns:
        awards = [index for index, cell in enumerate(row.cells) if cell != "" and field_of(cell) == "award"]
        if header.columns.keys() & {"date", "game", "table", "round", "place"}:
            header.columns["points"] = max(awards, key=lambda index: bool(_PERCENT.match(str(row.cells[index]))))
    return header


def scale_in(header: Header) -> str:
    """Tell what the figures in a sheet's column of points measure."""
    cell = header.row.cells[header.columns["points"]] if "points" in header.columns else None
    if cell is None or field_of(cell) != "award":
        return POINTS
    return PERCENTAGE if _PERCENT.match(str(cell)) else MATCHPOINTS if words(cell).startswith("match") else IMPS


def find_header(rows: Sequence[SheetRow]) -> Header | None:
    """Find the header: the row near the top that names a players' column and the most other columns."""
    top = [as_header(row) for row in rows[: DEEPEST_HEADER + 1]]
    naming = [header for header in top if header.columns.keys() & NAMING]
    if not naming:
        return None
    best = max(naming, key=lambda header: (len(header.columns), -_unknown(header)))
    others = (header for header in top if len(header.columns) > 1 or "status" in header.columns)
    if best.columns.keys() == {"member"} and any(others):
        return None  # a status, in a table that lacks its names
    # A smaller table further up must not be passed over as if it were a title.
    above = top[: max(top.index(best) - 1, 0)]
    return next((one for one in above if one in naming and len(one.columns) > 1 and not _unknown(one)), best)


def _unknown(header: Header) -> int:
    return len(header.row.cells) - header.row.cells.count("") - len(header.columns)
