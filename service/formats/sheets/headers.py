"""The headings of rosters, results and balances, in English, French or Russian, in any case and order."""

import re
from collections.abc import Sequence
from functools import lru_cache

from babel.core import get_global

from events.standings.events import IMPS, MATCHPOINTS, PERCENTAGE, POINTS
from service.formats.sheets.columns import Columns, Headings
from service.formats.sheets.grid import Cell, vocabulary, words

NAMING = ("first", "name", "middle", "last")  # in the order in which they make up a name
CONTACT = ("number", "email", "phone")
SCORES = (POINTS, PERCENTAGE, MATCHPOINTS, IMPS)  # the first that a sheet has is read
_SPELLINGS = {
    "name": "name, names, nom, noms, имя",
    "first": "first name, firstname, given name, forename, prénom",
    "middle": "middle name, middle initial, patronymic, deuxième prénom, отчество",
    "last": "last name, lastname, surname, family name, nom de famille, фамилия",
    "partner": "partner, player 2, name 2, partenaire, joueur 2, партнёр, игрок 2",
    "number": "federation number, federation no, membership number, membership no, member number, member no, "
    "national id, national id number, national number, licence no, license number, wbf number, abf number, "
    "ebu, ebu number, ebu no, acbl, acbl number, acbl no, licence, licence number, n licence, no licence, "
    "n de licence, numéro de licence, numéro de fédération, numéro ffb, номер в федерации, номер федерации",
    "email": "email, e mail, email address, e mail address, mail, courriel, adresse e mail, почта, эл почта, "
    "электронная почта",
    "phone": "phone, phone number, phone no, telephone, telephone number, tel, tel no, mobile, mobile phone, "
    "mobile number, cell, cell phone, home phone, portable, тел, numéro de téléphone, телефон, номер телефона",
    "status": "status, membership, member or guest, member status, membership status, membership type, statut, статус",
    "guest": "guest, invité, гость",
    "member": "member, members, membre, membres, adhérent, член клуба",
    "date": "date, date played, night, evening, soirée, date de la soirée, дата, дата игры, вечер",
    "game": "game, jeu, игра",
    "table": "table, table no, table number, n table, no table, n de table, no de table, numéro de table, стол, "
    "номер стола, no стола",
    "round": "round, session, rubber, manche, tour, partie, тур, раунд, партия",
    "place": "place, pos, placing, место",
    POINTS: "points, point, pts, score, total points, очки, баллы, счёт",
    PERCENTAGE: "percent, percentage, per cent, pct, pourcentage, процент, проценты",
    MATCHPOINTS: "matchpoints, match points",
    IMPS: "imps, imp, импы",
    "chips": "chips, chips won, net chips, chip balance, chips balance, balance chips, opening chips, jetons, "
    "solde jetons, solde en jetons, фишки, баланс фишек, остаток фишек, баланс фишки",
    "balance": "balance, opening balance, cash balance, opening cash, solde, solde initial, solde d'ouverture, "
    "solde de départ, баланс, начальный баланс, остаток, начальный остаток, входящий остаток, сальдо, начальное сальдо",
    "owes": "owes, debt, owes the club, amount owed, balance owed, balance due, dette, doit, долг, задолженность",
    "unit": "unit, unité, единица",
    "currency": "currency, devise, валюта",
}
# What these headings mean depends on the others.
_RELATIVE = {
    "rank": "rank, position, rang, classement",
    "player": "player, players, player name, player's name, full name, member name, participant, player 1, name 1, "
    "joueur, joueurs, joueuse, joueur 1, nom du joueur, nom complet, nom et prénom, prénom et nom, nom prénom, "
    "prénom nom, игрок, игроки, игрок 1, имя игрока, участник, фио, ф и о, фамилия и имя, имя и фамилия, "
    "фамилия имя, полное имя",
    "pair": "pair, pairs, partnership, paire, пара",
    "amount": "amount, cash, money, montant, espèces, argent, сумма, деньги",
}
_FIELDS = vocabulary(_SPELLINGS | _RELATIVE)
_ASIDE = re.compile(r"[(\[,].*", re.DOTALL)
_REMARK = re.compile(r" (?:(?:as|at|of|on|au|на|in|en|в)\b|\d|[bc] f$|brought|carried|reporte|euro|руб).*")


@lru_cache(maxsize=4096)
def field_of(heading: str) -> str | None:
    """Find the field that a heading names, ignoring a remark as in "Points (net)" or "Balance at 1 May"."""
    if heading == "%":
        return PERCENTAGE
    if field := _FIELDS.get(words(heading)) or _FIELDS.get(words(_ASIDE.sub("", heading))):
        return field
    bare = " ".join(word for word in words(heading).split() if word.upper() not in get_global("all_currencies"))
    field = _FIELDS.get(_REMARK.sub("", bare))
    return field if field in ("balance", "owes", "amount", "chips") else None


def _read(cells: Sequence[Cell]) -> Columns:
    """Find the fields that a row names, if it could be the header."""
    headings = {index: field_of(str(cell)) for index, cell in enumerate(cells) if cell != ""}
    columns = {field: index for index, field in reversed(headings.items()) if field}
    if columns.keys() == {"member"} and len(headings) > 1:
        return {}  # this row is someone's name and status, and no header
    # On a roster, Amount may be a subscription and Rank a title.
    if "amount" in columns and set(headings.values()) <= {*NAMING, "player", "amount", "chips", "unit", "currency"}:
        columns["balance"] = columns["amount"]
    if "rank" in columns and (columns.keys() & {"game", *SCORES} or not columns.keys() & {"status", *CONTACT}):
        columns.setdefault("place", columns["rank"])
    # "Nom" beside "Prénom", and "Имя" beside "Фамилия", are parts of the name too.
    if "player" in columns:
        columns = {field: index for field, index in columns.items() if field not in NAMING} | {
            "name": columns["player"]
        }
    elif columns.keys() >= {"first", "last"}:
        columns.pop("name", None)
    elif "member" in columns and columns.keys().isdisjoint(NAMING):
        columns["name"] = columns.pop("member")
    elif "pair" in columns and columns.keys().isdisjoint(NAMING):
        columns["name"] = columns["pair"]
    return {field: index for field, index in columns.items() if field in _SPELLINGS}


HEADINGS = Headings(list(_SPELLINGS), NAMING, _read)
