"""Table records written in short."""

from events.games.verdict import check_record


class Record:
    def __init__(self, game, players, actions=(), **options):
        self.json = {"game": game, "players": list(players), "options": options, "actions": list(actions)}

    def then(self, *actions):
        return Record(
            self.json["game"], self.json["players"], [*self.json["actions"], *actions], **self.json["options"]
        )

    @property
    def verdict(self):
        return check_record(self.json)

    @property
    def accepted(self):
        """The verdict, which must not be a refusal."""
        assert self.verdict["refused"] is None, self.verdict["refused"]
        return self.verdict

    @property
    def refusal(self):
        """The rule that refuses the last action."""
        refused = self.verdict["refused"]
        assert refused, "nothing was refused"
        assert refused["at"] in (None, len(self.json["actions"]) - 1), refused
        return refused["rule"]

    @property
    def findings(self):
        return sorted((finding["at"], finding["rule"], finding["by"]) for finding in self.accepted["findings"])


def act(kind, by=None, **fields):
    return {"type": kind, **({"by": by} if by else {}), **fields}


def seat(players):
    return {"type": "seat", "seats": dict(zip("NESW", players, strict=True)), "dealer": players[0]}


def tricks(*written, players="NESW"):
    """Bridge tricks such as "W:4C 9C 2H AC", clockwise from the leader. Players are given from North."""
    return [
        act("play", players[("NESW".index(trick[0]) + turn) % 4], card=card)
        for trick in written
        for turn, card in enumerate(trick[2:].split())
    ]
