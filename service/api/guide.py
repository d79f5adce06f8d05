"""The words and examples that make the OpenAPI document enough to learn from."""

from contextlib import suppress
from random import Random

from events.games.registry import all_games
from events.wording import Json
from service.simulation import simulator

INTRODUCTION = """\
Cardnight keeps a card club's record as a log of events that is only ever added to. Tables, standings and books all
follow from that log.

## A first table

`cardnight init CLUB` prints a token with every role. Send it as `Authorization: Bearer TOKEN`. Under
`/api/v1/clubs/CLUB`:

1. `POST /players` with `{"name": "Ann"}`, once for each player.
2. `POST /nights` with `{"date": "2026-03-14"}`.
3. `POST /tables` with that `night`, a `game`, and the `players` clockwise.
4. `POST /tables/ID/actions` with one action, for each thing that happens. `GET /tables/ID` lists under `next` what can
   be recorded now. A `result` records a round by its outcome alone, and `{"type": "end"}` finishes any table.
5. `GET /standings`, `GET /ledger/balances` and `GET /audit` show what came of it.

The schemas named `GAME.ACTION` and `GAME.options` give each game's fields. A wrong action is mended by a correction,
and a wrong book entry by a reversal.

## Counting

- Ids are strings. A player is always given by id, in the keys of maps too.
- A **position** counts the club's events from 0. A table's **version** counts its own events from 1. A **step** counts
  its actions from 0, as they stand after corrections.
- Chips are integers, and cash is in minor units. Each transaction sums to zero in both. A player's cash balance is
  positive when the club owes them.
- A list has `items` and a cursor, `next`, which is null on the last page.

## Roles and hidden cards

An admin manages accounts and settings, a director nights and tables, and a treasurer the books. A table's phone records
that table, and a personal link reads one player's results and statement. Hands are left out of every reply while their
round is live, and folded hands for good. Only an auditor sees them all. A token with the role `results` reads names,
play and standings, sees no money, and changes nothing.

## Following the log

`GET /feed` lists the events after a position, with only what the caller may see. The schemas named `event.TYPE` give
their shapes. Keep the reply's `reached`, and send it as `after` to get what is new.

## Failures

A failure is an RFC 9457 problem. Match on its `rule`, and show people its `detail`. After a 4xx, the request has not
been carried out. After a 5xx or a lost connection, the request may or may not have been stored.

| Status | Means |
|---|---|
| 401, 403, 404 | no valid token; the wrong role; no such thing in this club |
| 409 | the record has moved on since `expected_version` or `basis` |
| 413, 429 | too large; too many wrong passwords or PINs |
| 422 | malformed, or refused by a rule. With `can_stand`, the action is accepted if it has `"irregular": true`. |
| 503 | the database or the disk failed, or the record is busy with long work |

Send an `Idempotency-Key` with a POST, and it is safe to send again after a 503 or a lost connection.
"""

# For a parameter that means the same on every route, and says nothing more for itself.
PARAMETERS = {
    "club": "The club's short name.",
    "after": "The `next` of the page before.",
    "limit": "The most items on a page.",
    "as_of": "A log position, inclusive. One inside a command shows the state before that command.",
    "from": "The first date, which is included.",
    "to": "The last date, which is included.",
    "night": "A night's id.",
    "season": "A season's id.",
    "player": "A player's id.",
    "table": "A table's id.",
    "game": "A game's name.",
    "status": "List only those with this status.",
    "position": "An event's place in the log, from 0.",
    "size": "How many events the log held, as a checkpoint gives it.",
}


def action_examples() -> Json:
    """Take one action of each type from simulated games, so that no example can drift from the rules."""
    examples: Json = {}
    for game in all_games():
        with suppress(ModuleNotFoundError):  # a game need not have a simulator
            for action in _simulated_actions(game.name):
                examples.setdefault(f"{game.name}.{action['type']}", {"value": action})
    return examples


def _simulated_actions(game: str) -> list[Json]:
    players = simulator(game)
    people = [f"PLAYER-ID-{number + 1}" for number in range(players.PARTICIPANTS[0])]
    records = (players.simulate(Random(0), people, 3, results_only=briefly) for briefly in (True, False))
    return [action for record in records for action in players.hide_hands(record)["actions"]]
