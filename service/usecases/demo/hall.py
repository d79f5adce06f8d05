"""The sample club's people, and the clock on its wall."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from random import Random
from typing import Self

from service.storage.append import Write
from service.usecases.access.authentication import authenticate
from service.usecases.access.passwords import hash_password
from service.usecases.access.table_passes import table_pass
from service.usecases.access.users import enrol_user
from service.usecases.callers import ADMIN, AUDITOR, DIRECTOR, STAFF, TREASURER, Caller
from service.usecases.context import Context, command
from service.usecases.demo.entrance import VISITOR
from service.usecases.demo.tour import Tour
from service.usecases.roster.contacts import Contact
from service.usecases.roster.roster import add_player

MEMBERS = (
    *("Alice Morgan", "Ben Carter", "Clara Hughes", "David Patel", "Edith Walker", "Frank Doyle", "Grace Okafor"),
    *("Harry Evans", "Pat Reilly", "Sam Turner"),
    *("Анна Орлова", "Борис Зайцев", "Вера Белова", "Глеб Соколов", "Дарья Лебедева", "Егор Волков"),
    *("Жанна Крылова", "Илья Морозов", "Пётр Фомин"),
    *("Amélie Roux", "Benoît Girard", "Chloé Martin", "Denis Faure", "Éloïse Petit", "François Leroy"),
    *("Gaëlle Simon", "Hélène Dubois", "Jean Mercier"),
)
LOGINS = {VISITOR: STAFF, DIRECTOR: (DIRECTOR,), TREASURER: (TREASURER,), AUDITOR: (AUDITOR,)}


@dataclass
class Hall:
    random: Random
    members: list[str]
    admin: Context
    director: Context
    treasurer: Context
    tour: Tour = field(default_factory=Tour)

    @classmethod
    def staffed(cls, context: Context, random: Random, password: str, names: Sequence[str]) -> Self:
        """Add the members and the staff. The first two members are the director and the treasurer."""
        members = [add_player(context, name, contact=_contact(place))["id"] for place, name in enumerate(names, 1)]
        callers = _enrol_users(context, hash_password(password), {DIRECTOR: members[0], TREASURER: members[1]})
        admin, director, treasurer = (replace(context, caller=callers[one]) for one in (VISITOR, DIRECTOR, TREASURER))
        return cls(random, members, admin, director, treasurer)

    @property
    def now(self) -> datetime:
        return self.admin.installation.clock()

    def wait_until(self, moment: datetime) -> None:
        """Move the clock on to a moment, unless that has passed."""
        later = max(moment, self.now)
        self.admin.installation.clock = lambda: later

    def wait(self, seconds: int) -> None:
        """Move the clock on by about that long."""
        self.wait_until(self.now + timedelta(seconds=seconds * self.random.uniform(0.5, 1.5)))

    def phone_at(self, table: str) -> Context:
        return self.phone_with(table_pass(self.director, table)["secret"])

    def phone_with(self, secret: str) -> Context:
        return authenticate(self.admin.installation, self.admin.club_name, secret)


def _contact(place: int) -> Contact:
    """Make up a member's details, from the addresses and phone numbers that are set aside for fiction."""
    return Contact(str(410_000 + 37 * place), f"member{place}@example.org", f"01632 960{place:03}")


@command(ADMIN)
def _enrol_users(_context: Context, log: Write, password_hash: str, players: dict[str, str]) -> dict[str, Caller]:
    """Make a user for each login. They share one hash, since hashing is slow on purpose."""
    users = [enrol_user(log, login, password_hash, roles, players.get(login)) for login, roles in LOGINS.items()]
    return {one.login: Caller(one.id, frozenset(one.roles), one.player, is_user=True) for one in users}
