"""Marshmallow schemas made from the games' own declarations, for the OpenAPI document."""

from typing import Any

from apispec import APISpec
from marshmallow import Schema, fields, validate

from events.games import fields as kinds
from events.games.registry import all_games

ACTION = {"$ref": "#/components/schemas/Action"}
OPTIONS = {"$ref": "#/components/schemas/Options"}


def document_games(spec: APISpec) -> None:
    """Add every game's actions and options to the OpenAPI document.

    Games share action names, so a value may fit several schemas. The table's game decides.
    """
    actions, options = [], []
    for game in all_games():
        options.append(_register(spec, f"{game.name}.options", game.options))
        actions += [_register(spec, f"{game.name}.{name}", shape) for name, shape in game.shapes.items()]
    spec.components.schema("Action", {"anyOf": actions, "description": "One action of the table's game."})
    spec.components.schema("Options", {"anyOf": options, "description": "The options of the table's game."})


def _register(spec: APISpec, name: str, shape: kinds.Shape) -> dict[str, str]:
    spec.components.schema(name, schema=_schema(shape, name))
    return {"$ref": f"#/components/schemas/{name}"}


def _schema(shape: kinds.Shape, name: str) -> type[Schema]:
    described = {}
    for field, kind in shape.fields.items():
        options: dict[str, Any] = {"load_default": shape.defaults[field]} if field in shape.defaults else {}
        described[field] = _field(kind, f"{name}.{field}", required=field in shape.required, **options)
    return Schema.from_dict(described, name=name)


def _field(kind: kinds.Field, name: str, **options: Any) -> fields.Field[Any]:
    match kind:
        case kinds.Integer():
            return fields.Integer(validate=validate.Range(kind.least, kind.most), **options)
        case kinds.Flag():
            return fields.Boolean(**options)
        case kinds.Choice():
            field_type = fields.String if isinstance(kind.values[0], str) else fields.Integer
            return field_type(validate=validate.OneOf(kind.values), **options)
        case kinds.Notation():
            return fields.String(metadata={"examples": [kind.example]}, **options)
        case kinds.ListOf():
            return fields.List(_field(kind.item, name), validate=validate.Length(kind.least, kind.most), **options)
        case kinds.MapOf():
            return fields.Dict(_field(kind.key, name), _field(kind.value, name), **options)
        case kinds.Shape():
            return fields.Nested(_schema(kind, name), **options)
    return fields.String(metadata={"description": "A player's id."}, **options)
