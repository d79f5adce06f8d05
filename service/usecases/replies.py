"""The replies that many commands give."""

from typing import TypedDict


class Created(TypedDict):
    id: str


class Appended(TypedDict):
    position: int
