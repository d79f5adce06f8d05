"""Fields and schemas that many routes use."""

from typing import Any, NotRequired, TypedDict

from marshmallow import INCLUDE, Schema, fields, validate

from service.usecases.paging import LARGEST_PAGE, PAGE_SIZE

LARGEST_INTEGER = 2**53 - 1
UNITS = ["chips", "cash"]


class Reply(Schema):
    """Describes a reply. Use cases already return JSON, so there is nothing to convert."""

    class Meta:
        unknown = INCLUDE

    def dump(self, obj: Any, *, many: bool | None = None) -> Any:
        return obj


class Flag(fields.Boolean):
    """A truth value in a body. Left to itself, marshmallow would take "no", "off" and 1 too."""

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> bool:
        if type(value) is not bool:
            raise self.make_error("invalid")
        return value


def whole(least: int = 0, most: int = LARGEST_INTEGER, **options: Any) -> fields.Integer:
    """An integer in a body. Without `strict`, 1.9 would be read as 1."""
    return fields.Integer(strict=True, validate=validate.Range(least, most), **options)


def counted(least: int = 0, most: int = LARGEST_INTEGER, **options: Any) -> fields.Integer:
    """An integer in a query string."""
    return fields.Integer(validate=validate.Range(least, most), **options)


def figure(description: str = "") -> fields.Integer:
    return fields.Integer(required=True, metadata=about(description) if description else {})


def maybe_figure(description: str = "") -> fields.Integer:
    return fields.Integer(required=True, allow_none=True, metadata=about(description) if description else {})


def maybe_text(description: str = "") -> fields.String:
    return fields.String(required=True, allow_none=True, metadata=about(description) if description else {})


def many(item: type[Schema], description: str | None = None) -> fields.List[Any]:
    return fields.List(fields.Nested(item), required=True, metadata=about(description) if description else {})


def one_of(*values: str) -> fields.String:
    return fields.String(required=True, metadata={"enum": list(values)})


def by_player(**options: Any) -> fields.Dict:
    return fields.Dict(keys=fields.String(), values=fields.Integer(), **options)


def about(description: str) -> dict[str, str]:
    return {"description": description}


def list_of(item: type[Schema]) -> type[Schema]:
    cursor = fields.String(required=True, allow_none=True, metadata=about("Send it as `after` for the next page."))
    return Reply.from_dict(
        {"items": fields.List(fields.Nested(item), required=True), "next": cursor}, name=f"{item.__name__}List"
    )


class Paging(Schema):
    after = fields.String()
    limit = counted(1, LARGEST_PAGE, load_default=PAGE_SIZE)


class Created(Reply):
    id = fields.String(required=True)


class Appended(Reply):
    position = fields.Integer(required=True, metadata=about("Where the event stands in the club's log."))


class PagingQuery(TypedDict):
    """What `Paging` loads."""

    after: NotRequired[str]
    limit: int


class RequestWarning(Reply):
    rule = fields.String(required=True)
    message = fields.String(required=True)


def warnings() -> fields.List[Any]:
    return fields.List(
        fields.Nested(RequestWarning), metadata=about("What looks unlikely. It was stored all the same.")
    )


class WarnedAppended(Appended):
    warnings = warnings()
