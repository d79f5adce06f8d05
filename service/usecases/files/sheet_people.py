"""Who a spreadsheet's rows are about: their names, statuses and details, and finding them on the roster."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from events.log.projection import existing
from events.roster.players import current_id, current_player, merged_ids
from events.roster.projections import GUEST, MEMBER, PLACEHOLDER, Player
from events.texts import clean_name, name_key, number_key
from events.wording import Sentence, quoted, say
from service.formats.sheets.entries import Entry
from service.formats.sheets.grid import at, vocabulary, words
from service.storage.append import Write
from service.usecases.files.replies import RowNote, SheetTally
from service.usecases.roster.contacts import Contact, contact_of, set_contact
from service.usecases.roster.names import NameIndex
from service.usecases.roster.namesakes import read_label
from service.usecases.roster.roster import enrol

YES, NO = "yes", "no"
_MEANINGS = vocabulary(
    {
        MEMBER: "member, members, full, life, honorary, active, current, regular, junior, senior, student, club, "
        "ordinary, associate, social, family, annual, "
        "membre, membres, adhérent, adhérente, actif, член, клуба, активный",
        GUEST: "guest, guests, visitor, visitors, non member, invité, invitée, invités, invitées, visiteur, visiteuse, "
        "visiteurs, non membre, гость, гостья, гости",
        YES: "yes, y, x, true, 1, oui, o, vrai, да, истина",
        NO: "no, n, false, 0, non, faux, нет, ложь, -",
    }
)
_AND = re.compile(r"(?<=[\w.])(?: ?[&/+|] ?| (?:and|with|et|und|и) )(?=[^\W\d])", re.IGNORECASE)
_DASH_OR_COMMA = re.compile(r" - | ?[–—] ?|[,;] ")
_MAYBE_TWO = re.compile(r"[\w.](?: ?[–—;] ?| - )\w|\w \w++-\w++ \w")  # as in "Lee - Ray" or "Ann Lee-Bob Ray"
_NOTE = re.compile(r": |\b\d{4}\b|\d \w|^\*|[{}]")  # as in "Updated 3 March" or "Note: paid in cash"
_ROUNDED = re.compile(r"\d[.,]\d+E\+?\d+", re.IGNORECASE)  # how a spreadsheet saves a long number
_WITH_POINT = re.compile(r"(\d+)[.,]0")
# What the roster showed about a row. A command's reply is stored, so it holds the key, and the names are added later.
NOTES = {
    "namesake": say("{name} is added as a second person of that name. If they are one person, merge them."),
    "repeated": say("{name} is on an earlier line too, and is taken to be the same person."),
    "other_name": say("{name} is taken to be {player}, who has that number."),
    "shared_number": say("{name} has the same number as someone else in the file, and is found by name."),
    "other_status": say("{name} is on the roster with another status, which stays as it is."),
}


class Person(NamedTuple):
    """One player of a row."""

    entry: Entry
    name: str
    status: str | None
    contact: Contact = Contact()

    @property
    def is_on_a_roster(self) -> bool:
        return not (self.entry.sitting or self.entry.balances)

    @property
    def short_name(self) -> str:
        """The name without any middle name."""
        parts = [self.entry.texts.get(field, "") for field in ("first", "name", "last")]
        return " ".join(parts) if "middle" in self.entry.texts and self.name == self.entry.name else self.name


def names_in(name: str) -> list[str]:
    """Split "Ann Lee & Bob Ray" into its names. A dash or a comma may be part of one, so it only splits full names."""
    parts = _DASH_OR_COMMA.split(name)
    return [one for part in (parts if all(" " in part for part in parts) else [name]) for one in _AND.split(part)]


def people_in(entries: Iterable[Entry], whole: Container[str], warnings: list[Sentence]) -> Iterator[Person]:
    """List the player of each row, or both of a pair's result. The roster has those in `whole` as one player each."""
    for entry in entries:
        doubts: list[Sentence] = []
        status, names = _status(entry, doubts), names_in(entry.name)
        is_unclear = len(names) == 1 and entry.sitting and _MAYBE_TWO.search(entry.name)
        if is_unclear or (len(names) > 1 and (entry.name in whole or not entry.sitting)):
            doubts.append(say("{name} may be several people, and is read as one.", name=quoted(entry.name)))
            names = [entry.name]
        elif len(names) > 1 and ("," in entry.name or len({" " in name for name in names}) > 1):
            doubts.append(say("This is read as these players: {names}.", names=list(map(quoted, names))))
        if len(entry.texts) == 1 and _NOTE.search(entry.name):
            doubts.append(say("{name} is read as a player. If it is a note, delete the row.", name=quoted(entry.name)))
        contact = _contact(entry, doubts) if len(names) == 1 else Contact()
        warnings += map(entry.spot.says, doubts)
        with at(entry.spot):
            names += [clean_name(entry.texts["partner"], "player")] if "partner" in entry.texts else []
        # Our own roster labels namesakes, and the label is no part of a name.
        if not (entry.sitting or entry.balances) and (label := read_label(entry.name)):
            names = [label[0]]
        for place, name in enumerate(names):
            yield Person(entry, name, status, Contact() if place else contact)


def _contact(entry: Entry, doubts: list[Sentence]) -> Contact:
    """Read a row's details, which a spreadsheet program may have taken for figures."""
    details = []
    for text in (entry.texts.get(field, "") for field in Contact._fields):
        if is_rounded := _ROUNDED.fullmatch(text):
            doubts.append(say("{value} may have lost digits, and is not used. Save it as text.", value=quoted(text)))
        whole = _WITH_POINT.fullmatch(text)
        details.append(None if is_rounded or not text else whole[1] if whole else text)
    return Contact._make(details)


def _status(entry: Entry, doubts: list[Sentence]) -> str | None:
    """Read the columns Status, Guest and Member. Nobody becomes a member by a word that we do not know."""
    statuses = set()
    for field in sorted(entry.texts.keys() & {"status", "guest", "member"}):
        keyword = words(re.sub("[✓✔☑+]", YES, entry.texts[field]))
        whole, each = _MEANINGS.get(keyword), set(map(_MEANINGS.get, keyword.split()))
        if GUEST in (whole, *each) or (field, whole) in (("guest", YES), ("member", NO)):
            statuses.add(GUEST)
        elif each <= {MEMBER} or (field, whole) == ("guest", NO) or (field == "member" and _is_yes(keyword)):
            statuses.add(MEMBER)
        else:
            statuses.add(GUEST)
            doubts.append(say("{value} is no known status, and is read as guest.", value=quoted(entry.texts[field])))
    return GUEST if GUEST in statuses else next(iter(statuses), None)


def _is_yes(keyword: str) -> bool:
    """Tell whether a cell under Member says so, in a word or with a number or a year."""
    return _MEANINGS.get(keyword) == YES or any(map(str.isdigit, keyword))


def _row_key(person: Person) -> tuple[str | None, str, Contact]:
    return person.entry.spot.sheet, name_key(person.entry.name), person.contact


class People:
    """Finds or adds players, and counts in `tally` under `newcomers`, `contacts`, `notes` and `skipped`."""

    def __init__(self, log: Write, people: Sequence[Person], tally: SheetTally) -> None:
        self._log, self._tally, self._names = log, tally, NameIndex(log)
        self._full_names: dict[str, set[str]] = defaultdict(set)  # by short name
        self._numbered: dict[str, set[str]] = defaultdict(set)  # the names that rosters give to each number
        self._foreign_labels: set[str] = set()  # the names whose labels come from another club's roster
        for person in people:
            if read_label(person.entry.name) and not self._names.called(person.entry.name):
                self._foreign_labels.add(person.name)
            self._full_names[name_key(person.short_name)].add(name_key(person.name))
            if person.is_on_a_roster and (number := number_key(person.contact.number)):
                self._numbered[number].add(name_key(person.name))
        self._listed = Counter[tuple[str | None, str]]()  # how often each sheet's roster has had each player
        self._rows: dict[tuple[str | None, str, Contact], str] = {}
        self._described: set[str] = set()

    def player(self, index: int, person: Person) -> str:
        found = self._by_number(index, person) or self._by_name(person)
        player = current_id(self._log, found) if found else self._added(index, person)
        size = self._log.size
        self._describe(player, person.contact)
        self._tally["contacts"] += bool(found) and self._log.size > size
        if person.is_on_a_roster:
            sheet = person.entry.spot.sheet
            self._tally["skipped"] += bool(found) and self._log.size == size
            self._listed[sheet, player] += 1
            self._rows[_row_key(person)] = player
            if self._listed[sheet, player] > 1:
                self._note(index, "repeated", player)
            elif found and person.status not in (None, current_player(self._log, player).status):
                self._note(index, "other_status", player)
        return player

    def _note(self, index: int, rule: str, player: str) -> None:
        self._tally["notes"].append(RowNote(person=index, rule=rule, player=player))

    def _added(self, index: int, person: Person) -> str:
        added = enrol(self._log, person.name, person.status or MEMBER)
        # Different federation numbers, or another roster's labels, leave no doubt that namesakes are two people.
        if self._names.called(person.name, number=person.contact.number) and person.name not in self._foreign_labels:
            self._note(index, "namesake", added)
        self._names.add(person.name, added)
        self._tally["newcomers"].append(index)
        return added

    def _by_number(self, index: int, person: Person) -> str | None:
        name, number = person.name, person.contact.number
        if len(self._numbered.get(number_key(number), ())) > 1:
            self._note(index, "shared_number", "")
            return None
        found = self._names.only(name, self._names.numbered(name, number))
        if found and found not in self._names.called(name):
            self._note(index, "other_name", current_id(self._log, found))
        return found

    def _by_name(self, person: Person) -> str | None:
        """Find a player by name. A label, or an id in place of the name, tells namesakes apart."""
        log, name, number = self._log, person.name, person.contact.number
        found = self._names.called(name, number=number)
        if not found and len(self._full_names[name_key(person.short_name)]) == 1:
            found = self._names.called(person.short_name, number=number)
        if not found:
            by_id = log.get(Player, name)
            return by_id.id if by_id and by_id.status != PLACEHOLDER else None
        if person.is_on_a_roster:
            if any(person.contact) and (row := _row_key(person)) in self._rows:
                return self._rows[row]
            found = [player for player in found if self._is_free(player, person)]
        if len(found) > 1:
            found = self._likeliest(found, person)
        # A roster's row that has no details changes nothing, whichever of the namesakes it is.
        return self._names.only(name, found[:1] if person.is_on_a_roster and not any(person.contact) else found)

    def _is_free(self, player: str, person: Person) -> bool:
        """Tell whether no other row of the roster stands for a player. Namesakes who were merged have a row each."""
        log = self._log
        if not person.contact.number and name_key(person.name) in self._numbered.get(self._names.number_of(player), ()):
            return False
        entries = merged_ids(log, current := current_id(log, player))
        rows = sum(
            name_key(log.text(existing(log, Player, entry).name) or "") == name_key(person.name) for entry in entries
        )
        return self._listed[person.entry.spot.sheet, current] < max(rows, 1)

    def _likeliest(self, namesakes: list[str], person: Person) -> list[str]:
        """Narrow namesakes down to the one with the row's label, or else with its email address or phone number."""
        if read_label(person.entry.name) and person.name not in self._foreign_labels:
            return self._names.called(person.entry.name)
        given = set(map(number_key, person.contact)) - {""}
        same = [one for one in namesakes if given.intersection(map(number_key, contact_of(self._log, one)))]
        return same or namesakes

    def _describe(self, player: str, contact: Contact) -> None:
        """Keep the details of a player's first row that has any. A spreadsheet drops leading zeros, so those stay."""
        if not any(contact) or player in self._described:
            return
        self._described.add(player)
        known = contact_of(self._log, player)
        number, phone = (
            new if number_key(new) not in ("", number_key(old)) else None
            for new, old in ((contact.number, known.number), (contact.phone, known.phone))
        )
        set_contact(self._log, player, Contact(number, contact.email, phone))
        self._names.add_number(player, number)
