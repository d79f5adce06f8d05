"""Quiet actions, such as most cards and bets: they have no outcome and state no result, so no projection changes.

They are most of a log. Knowing one by its bytes spares an import and a rebuild the decoding and the folds.
"""

from events.tables.events import ACTION_RECORDED

_ACTION_TYPE = f'"type":"{ACTION_RECORDED.name}","type_version":{ACTION_RECORDED.version},'.encode()
_LAST_FIELDS = -64  # a record's keys are sorted, so its last bytes hold its type and nothing of its data


def is_quiet(encoded: bytes) -> bool:
    """Tell whether an action is surely quiet, from its encoded data or its whole record.

    The actions `result` and `reported` are folded even with no outcome. Their first two letters find both at once.
    """
    return encoded.find(b'"outcome"') < 0 and encoded.find(b'"type":"re') < 0


def is_quiet_action(record: bytes) -> bool:
    """Tell whether a stored event of any type is a quiet action."""
    return record.find(_ACTION_TYPE, _LAST_FIELDS) > 0 and is_quiet(record)
