"""Who is asking, and in which roles."""

from dataclasses import dataclass, field

from events.refusal import Forbidden
from events.wording import Code

ADMIN, DIRECTOR, TREASURER, AUDITOR = STAFF = ("admin", "director", "treasurer", "auditor")
RESULTS = "results"  # a program that reads results, and nothing else
TOKEN_ROLES = (*STAFF, RESULTS)
SCORER = "scorer"  # a phone at one table
PLAYER = "player"  # the holder of a personal link
PUBLIC = "public"  # anyone at all


@dataclass(frozen=True)
class Caller:
    actor: str  # what the log records; an id, never a name
    roles: frozenset[str]
    player: str | None = None  # who they are on the roster
    table: str | None = None  # the latest game at a scorer's physical table
    is_user: bool = False  # signed in with a password, so `actor` is a user's id
    token: str | None = field(default=None, repr=False, compare=False)  # the token that the request carried
    earlier_tables: tuple[str, ...] = ()  # the games before `table`, for which a phone may still hold entries

    def has(self, *roles: str) -> bool:
        return PUBLIC in roles or not self.roles.isdisjoint(roles)

    def must_have(self, *roles: str) -> None:
        if not self.has(*roles):
            raise Forbidden("role_needed", "This needs one of these roles: {roles}.", roles=[*map(Code, roles)])

    def scores(self, table_id: str) -> bool:
        return table_id == self.table or table_id in self.earlier_tables

    def must_reach_table(self, table_id: str) -> None:
        if not self.has(*STAFF) and not self.scores(table_id):
            raise Forbidden("other_table", "This phone is signed in to another table.")

    def must_reach_player(self, player_id: str) -> None:
        if not self.has(*STAFF) and player_id != self.player:
            raise Forbidden("other_player", "This link shows only its owner's results and statement.")


# Whoever runs commands on the server can read the database anyway.
OPERATOR = Caller("operator", frozenset(STAFF))
ANYONE = Caller("public", frozenset())
