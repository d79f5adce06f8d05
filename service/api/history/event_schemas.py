"""The shapes of the feed's events in the OpenAPI document, made from their declarations."""

from collections.abc import Collection
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from events.catalogue import EVENT_TYPES
from events.log.event_type import EventType
from events.tables.events import ACTION_RECORDED
from events.wording import Json

_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_SEEN_ACTION = {
    "type": "object",
    "required": ["type"],
    "description": "An `Action` without its hidden cards. `hidden` names the fields that lack some.",
}


def document_events(document: Json) -> None:
    """Give each event type a schema, and make an event of the feed one of them, told by its `type`."""
    schemas = document["components"]["schemas"]
    schemas |= {f"event.{name}": _event_schema(event_type) for name, event_type in EVENT_TYPES.items()}
    addresses = {name: f"#/components/schemas/event.{name}" for name in EVENT_TYPES}
    schemas["FeedEvent"] |= {
        "oneOf": [{"$ref": address} for address in addresses.values()],
        "discriminator": {"propertyName": "type", "mapping": addresses},
    }


def _event_schema(event_type: EventType[Any]) -> Json:
    """Describe the fields that anyone may see. None is required, since a caller may see only some."""
    shown = {field for fields in event_type.seen_by.values() for field in fields}
    data = _shown_part(event_type.shape, shown)
    if event_type is ACTION_RECORDED:
        data["properties"]["action"] = _SEEN_ACTION
    texts = {"type": "object", "properties": {text: {"type": "string"} for text in event_type.texts if text in shown}}
    return {
        "type": "object",
        "description": f"Seen by: {'; '.join(audience.value for audience in event_type.seen_by)}.",
        "required": ["type", "data"],
        "properties": {"type": {"type": "string", "const": event_type.name}, "data": data, "texts": texts},
    }


def _shown_part(shape: type, shown: Collection[str]) -> Json:
    properties = {}
    for name, hint in get_type_hints(shape).items():
        if name in shown:
            properties[name] = _schema(hint)
        elif inner := [field.partition(".")[2] for field in shown if field.startswith(f"{name}.")]:
            properties[name] = _shown_part(hint, inner)
    return {"type": "object", "properties": properties}


def _schema(hint: Any) -> Json:
    arguments = get_args(hint)
    if get_origin(hint) in (Union, UnionType):
        return {"anyOf": list(map(_schema, arguments))}
    if is_typeddict(hint):
        return _shown_part(hint, get_type_hints(hint)) | {"required": sorted(hint.__required_keys__)}
    if len(arguments) == 1:
        return {"type": "array", "items": _schema(arguments[0])}
    if arguments:
        return {"type": "object", "additionalProperties": _schema(arguments[1])}
    return {} if hint is Any else {"type": _SCALARS[hint]}
