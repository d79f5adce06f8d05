"""What the pages that correct and that rule have in common."""

from events.refusal import Refusal
from service.pages import forms
from service.pages.shown_page import url_for
from service.pages.visitor import visitor
from service.usecases.disputes.ruling import Matter
from service.usecases.tables.drafts import show_table_entry


def matter_of(table_id: str, dispute_id: str | None, entry_id: str | None) -> Matter | None:
    """Find what a ruling is about, if anything. An address names an entry by its id, which corrections leave alone."""
    entry = show_table_entry(visitor().context, table_id, [], entry_id)["entry"] if entry_id else None
    step = entry["step"] if entry else None
    return Matter(dispute_id, table_id, step) if dispute_id or entry_id else None


def reason_given() -> str:
    """Join the usual reason that was tapped with whatever was typed."""
    reason = " ".join(filter(None, map(forms.optional_text, ("usual", "reason"))))
    if not reason:
        raise Refusal("missing_field", "Give a reason.").adding(field="reason")
    return reason


def where_ruled(table_id: str, matter: Matter | None) -> str:
    """Give the address that shows a saved ruling or correction: its case, or else the replay."""
    if matter and matter.dispute_id:
        return url_for("disputes_page.case", dispute_id=matter.dispute_id)
    if matter:
        return url_for("replay_page.replay", table_id=table_id, step=(matter.step or 0) + 1)
    return url_for("replay_page.replay", table_id=table_id, end="yes")
