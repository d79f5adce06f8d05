"""Refusals name the API's fields for programmers. On a page they speak of what the person sees."""

import re

_CODE = re.compile("`([^`]*)`")


def without_backticks(template: str) -> str:
    """What is left in them is a command or a plain word, which reads well in quotes."""
    return _CODE.sub("“\\1”", template)
