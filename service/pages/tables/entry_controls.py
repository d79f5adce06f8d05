"""A form for any action, made from the fields that its game declares. `controls.html` draws and labels it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from events.games.fields import Choice, Field, Flag, Integer, ListOf, MapOf, Notation, Player, Shape
from events.games.game import Action
from events.refusal import Refusal
from events.wording import Json
from service.pages import forms

FEW = 6  # a list of no more than this many has a control for each
MOST_BUTTONS = 14
ROOM = 12  # in a longer list whose items may repeat


class Control(NamedTuple):
    kind: str  # "buttons", "menu", "ticks", "number", "flag" or "group"
    name: str
    caption: tuple[str, object]  # what labels it: a "field", a "name", a "value" or a "place" in a list
    value: Any = None
    required: bool = False
    options: Sequence[tuple[object, str | None]] = ()  # a value, and its words if it is a player
    parts: Sequence["Control"] = ()
    is_signed: bool = False


@dataclass(frozen=True)
class EntryForm:
    players: Mapping[str, str]
    newcomers: Mapping[str, str]
    options: Json

    def controls(self, shape: Shape, action: Action) -> list[Control]:
        return [
            self.control(kind, f"entry.{name}", ("field", name), action.get(name), required=name in shape.required)
            for name, kind in shape.fields.items()
            if name != "type"
        ]

    def read(self, shape: Shape, was: Action) -> Action:
        """Read the action that the form sent. Ticked cards keep the order that they had in `was`."""
        action = {"type": was["type"]}
        for control in self.controls(shape, was):
            name = control.name.removeprefix("entry.")
            if (value := self.value(shape.fields[name], control)) is not None:
                action[name] = value
        return action

    def control(self, kind: Field, name: str, caption: tuple[str, object], value: Any, *, required: bool) -> Control:
        made = Control("group", name, caption, value, required)
        if isinstance(kind, Flag):
            return made._replace(kind="flag")
        if isinstance(kind, ListOf) and isinstance(kind.item, Notation) and FEW < kind.most > kind.least:
            return made._replace(kind="ticks", value=value or [], options=self._options(kind.item))
        if isinstance(kind, Shape | MapOf | ListOf):
            return made._replace(parts=self._parts(kind, made))
        options = self._options(kind)
        if isinstance(kind, Integer) and not (options and caption[0] == "field"):
            return made._replace(kind="number", is_signed=kind.least < 0)
        if value is not None and value not in dict(options):
            options = [*options, (value, self.players.get(value))]
        is_direct = name.count(".") == 1 and len(options) <= MOST_BUTTONS
        return made._replace(kind="buttons" if is_direct else "menu", options=options)

    def value(self, kind: Field, control: Control) -> Any:
        """Read a control into its stored form, or give None if it is empty."""
        typed = self._typed(kind, control)
        if typed in (None, [], {}) and not (control.required and isinstance(kind, MapOf)):
            if control.required:
                raise Refusal("missing_field", "Fill this in.").adding(field=control.name)
            return None
        try:
            return kind.read(typed)
        except Refusal as refusal:
            raise refusal.adding(field=control.name) from None

    def _typed(self, kind: Field, control: Control) -> Any:
        name = control.name
        if isinstance(kind, Flag):
            return forms.given(name) or None
        if control.kind == "ticks":
            ticked = dict.fromkeys(forms.several(name))
            return list(dict.fromkeys(card for card in control.value if card in ticked) | ticked)
        if isinstance(kind, Shape | MapOf | ListOf):
            keys = [part.name.removeprefix(name + ".") for part in control.parts]
            values = [self.value(_inside(kind, key), part) for key, part in zip(keys, control.parts, strict=True)]
            filled = {key: value for key, value in zip(keys, values, strict=True) if value is not None}
            return list(filled.values()) if isinstance(kind, ListOf) else filled
        if isinstance(kind, Integer) or (isinstance(kind, Choice) and isinstance(kind.values[0], int)):
            return forms.optional_whole(name)
        return forms.optional_text(name)

    def _parts(self, kind: Shape | MapOf | ListOf, whole: Control) -> list[Control]:
        captions: dict[Any, tuple[str, object]]
        if isinstance(kind, ListOf):
            values = dict(enumerate(whole.value or ()))
            room = len(self.players) if kind.names_players else max(ROOM, kind.least, len(values))
            captions = {place: ("place", place + 1) for place in range(min(room, kind.most))}
        elif isinstance(kind, MapOf):
            values = whole.value or {}
            captions = {key: ("name", name) if name else ("value", key) for key, name in self._options(kind.key)}
        else:
            values, captions = whole.value or {}, {name: ("field", name) for name in kind.fields}
        needed = kind.required if isinstance(kind, Shape) and whole.required else ()
        return [
            self.control(_inside(kind, key), f"{whole.name}.{key}", caption, values.get(key), required=key in needed)
            for key, caption in captions.items()
        ]

    def _options(self, kind: Field) -> list[tuple[object, str | None]]:
        if isinstance(kind, Player):
            return list(({**self.players, **self.newcomers} if kind.newcomer else self.players).items())
        values: Sequence[object] = ()
        if isinstance(kind, Notation):
            values = kind.values(self.options)
        elif isinstance(kind, Choice):
            values = kind.values
        elif isinstance(kind, Integer) and kind.most - kind.least < MOST_BUTTONS:
            values = range(kind.least, kind.most + 1)
        return [(value, None) for value in values]


def _inside(kind: Shape | MapOf | ListOf, key: str) -> Field:
    return kind.fields[key] if isinstance(kind, Shape) else kind.value if isinstance(kind, MapOf) else kind.item
