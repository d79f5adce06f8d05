"""Telling the treasurer that a form which was sent twice, as after Back, was stored only once."""

from service.pages.templating import _
from service.usecases.replies import Appended


def noting_resent(notice: str, made: Appended, size_before: int) -> str:
    """Add a warning to a notice if its entry was in the log before the form was handled."""
    if made["position"] >= size_before:
        return notice
    warning = _("This form was sent before, so nothing new is entered. For a second entry, fill it in again.")
    return warning + " " + _("The first time: {notice}", notice=notice)
