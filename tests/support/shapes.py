"""Comparing TypedDicts with marshmallow schemas, and JSON values with either."""

import datetime
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from marshmallow import Schema, fields, missing

SCALARS = [
    (fields.Boolean, (bool,)),
    (fields.Integer, (int,)),
    (fields.Number, (int, float)),
    (fields.Date, (datetime.date,)),
    (fields.String, (str,)),
]


def options_of(hint):
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def keys_of(hint):
    """The type of each key of a TypedDict, with a generic one's parameters filled in."""
    origin = get_origin(hint) or hint
    given = dict(zip(getattr(origin, "__parameters__", ()), get_args(hint), strict=False))

    def filled(inner):
        parameters = getattr(inner, "__parameters__", ()) if get_origin(inner) else ()
        return inner[tuple(given.get(one, one) for one in parameters)] if parameters else given.get(inner, inner)

    return {key: filled(inner) if given else inner for key, inner in get_type_hints(origin).items()}


def fields_of(schema):
    schema = schema if isinstance(schema, Schema) else schema()
    return schema.fields


def disagreements(hint, schema, where, *, loading=False):
    """Where a TypedDict has a key that its schema lacks, lacks one that the schema promises, or differs in type."""
    origin = get_origin(hint) or hint
    if not is_typeddict(origin):
        yield f"{where}: {hint} is no TypedDict"
        return
    declared = {name if loading else field.data_key or name: field for name, field in fields_of(schema).items()}
    keys = keys_of(hint)
    yield from (f"{where}.{key}: not in the schema" for key in keys.keys() - declared.keys())
    for key, field in declared.items():
        is_certain = field.required or (loading and field.load_default is not missing)
        if key not in keys:
            if is_certain or loading:
                yield f"{where}.{key}: not in {origin.__name__}"
        elif is_certain != (key in origin.__required_keys__) and (is_certain or loading):
            yield f"{where}.{key}: required in only one of the two"
        else:
            yield from _field_disagreements(keys[key], field, f"{where}.{key}", loading)


def _field_disagreements(hint, field, where, loading):
    options = options_of(hint)
    if (field.allow_none and NoneType not in options) if loading else (NoneType in options and not field.allow_none):
        yield f"{where}: may be null in only one of the two"
    for option in options:
        origin, arguments = get_origin(option) or option, get_args(option)
        if option is NoneType or option is Any:
            continue
        if isinstance(field, fields.Nested):
            yield from disagreements(option, field.schema, where, loading=loading)
        elif isinstance(field, fields.List) and origin in (list, Sequence, tuple):
            yield from _field_disagreements(arguments[0], field.inner, f"{where}[]", loading)
        elif isinstance(field, fields.Dict) and origin in (dict, Mapping) and field.value_field:
            yield from _field_disagreements(arguments[1], field.value_field, f"{where}{{}}", loading)
        elif not _fits(type(arguments[0]) if origin is Literal else origin, field, loading):
            yield f"{where}: {option} is not a {type(field).__name__}"


def _fits(kind, field, loading):
    if isinstance(field, fields.Dict):
        return is_typeddict(kind) or kind in (dict, Mapping)
    if isinstance(field, fields.Date) and not loading:
        return kind is str
    allowed = next((kinds for family, kinds in SCALARS if isinstance(field, family)), None)
    return not isinstance(field, fields.List) if allowed is None else kind in allowed


def undeclared(value, schema, where=""):
    """The fields of a reply that its schema does not declare."""
    declared = {field.data_key or name: field for name, field in fields_of(schema).items()}
    for key, inner in value.items():
        if key in declared:
            yield from _undeclared_within(inner, declared[key], f"{where}.{key}")
        else:
            yield f"{where}.{key}"


def _undeclared_within(value, field, where):
    if value is None:
        return
    if isinstance(field, fields.Nested):
        yield from undeclared(value, field.schema, where)
    elif isinstance(field, fields.List):
        for item in value:
            yield from _undeclared_within(item, field.inner, f"{where}[]")
    elif isinstance(field, fields.Dict) and field.value_field:
        for item in value.values():
            yield from _undeclared_within(item, field.value_field, f"{where}{{}}")


def has_type(value, hint):
    """Whether a JSON value is what a type says, with no key missing or to spare."""
    origin, arguments = get_origin(hint) or hint, get_args(hint)
    if origin in (Union, UnionType):
        return any(has_type(value, option) for option in arguments)
    if is_typeddict(origin):
        keys = keys_of(hint)
        is_complete = isinstance(value, dict) and origin.__required_keys__ <= value.keys() <= keys.keys()
        return is_complete and all(has_type(inner, keys[key]) for key, inner in value.items())
    if origin in (list, Sequence):
        return isinstance(value, list) and all(has_type(item, arguments[0]) for item in value)
    if origin in (dict, Mapping):
        return isinstance(value, dict) and all(has_type(item, arguments[1]) for item in value.values())
    return value in arguments if origin is Literal else hint is Any or type(value) is origin


def reply_schemas(view):
    """A route's marshmallow schemas, by status."""
    responses = getattr(view, "_apidoc", {}).get("response", {}).get("responses", {})
    found = {int(status): listed[0].get("schema") for status, listed in responses.items()}
    return {status: schema for status, schema in found.items() if isinstance(schema, Schema)}
