"""Who may see which cards."""

from collections.abc import Collection
from typing import NamedTuple

from events.games.game import Action, Finding
from events.games.play import Play


class Viewer(NamedTuple):
    """Someone looking at a table. With no fields set, a member of the public."""

    seat: str | None = None  # sees this player's hand even in a live round
    all_hands: bool = False  # an auditor
    only: str | None = None  # has asked to see no more than this player saw
    embargo: bool = False  # the cards are still to be played elsewhere, so finished rounds stay hidden too
    absent: bool = False  # was not at an embargoed table, so sees not even the cards that were played


class Sight(NamedTuple):
    """What one viewer may see of a table. `latest` settles which rounds are over, whatever step is shown."""

    viewer: Viewer
    latest: Play

    def hands_at(self, step: int) -> Collection[str]:
        """The players whose hands may be shown in the round that holds this step."""
        viewer, tally = self.viewer, self.latest.tally
        number = tally.round_at(step)
        if viewer.all_hands:
            seen = set(tally.chips)
        elif number < len(tally.rounds) and not viewer.embargo:
            seen = set(tally.chips) - set(tally.rounds[number].concealed)
        else:
            seen = set()
        if viewer.seat and viewer.seat in tally.chips:
            seen.add(viewer.seat)
        return seen if viewer.only is None else seen & {viewer.only}

    def sees_all_at(self, step: int) -> bool:
        return len(self.hands_at(step)) == len(self.latest.tally.chips)

    def shows(self, finding: Finding) -> bool:
        return not self.viewer.absent and (not finding.secret or finding.by in self.hands_at(finding.at or 0))

    def action(self, action: Action, step: int) -> Action:
        """Redact the cards that this viewer may not see from an action. `hidden` names the fields affected."""
        move = self.latest.game.moves[action["type"]]
        laid = [move.lays] if move.lays and self.viewer.absent else []
        secrets = [name for name in (*move.secret, *move.secret_from_all, *laid) if name in action]
        if not secrets or self.sees_all_at(step):
            return action
        seen = self.hands_at(step)
        shown = {name: value for name, value in action.items() if name not in secrets}
        for name in secrets:
            if name in move.secret_from_all:
                continue
            if isinstance(action[name], dict):
                shown[name] = {player: cards for player, cards in action[name].items() if player in seen}
            elif action.get("by") in seen:
                shown[name] = action[name]
        hidden = [name for name in secrets if shown.get(name) != action[name]]
        return shown | {"hidden": hidden} if hidden else shown
