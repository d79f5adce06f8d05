"""Flask's Jinja environment, with two short cuts that change no page."""

from collections.abc import MutableMapping
from typing import Any

from flask.templating import Environment

_METHODS = frozenset(dir(dict))


class QuickEnvironment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Read `row.field` from a dictionary at once. Jinja would first try an attribute, and catch the error."""
        if type(obj) is dict and attribute in obj and attribute not in _METHODS:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Give a template a copy of the globals, since Jinja's chain of them is slow to walk at every import.

        They are all set while the app is made, before any template is loaded.
        """
        return {**self.globals, **(d or {})}
