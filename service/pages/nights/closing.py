"""The end of a night: ending tables, publishing, closing and reopening."""

from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.nights.desk import night_frame, night_page
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.books.night_books import has_chips_out
from service.usecases.competitions.desk import night_desks
from service.usecases.members.own_tables import closing_checkpoint
from service.usecases.nights import cancelling, closing
from service.usecases.proofs.backups import last_backup
from service.usecases.standings import publishing
from service.usecases.tables.recording import record_action

blueprint = Pages("closing")


@blueprint.app_template_global()
def is_cancelled(night_id: str) -> bool:
    """Let the pages of a table say that its night was cancelled."""
    return cancelling.is_cancelled(current_context(), night_id)


@blueprint.get("/nights/<night_id>/close")
def review(night_id: str) -> ResponseReturnValue:
    context, frame = current_context(), night_frame(night_id, with_play=True)
    draft = publishing.draft_publication(context, night_id)
    return night_page(
        "close",
        frame,
        loose=closing.review_night(context, night_id),
        has_chips_out=frame.night["open"] and has_chips_out(context, night_id),
        draft=draft,
        competitions=night_desks(context, night_id),
        versions=publishing.show_publication(context, night_id)["versions"] if draft["published"] else [],
        backup=last_backup(context),
        signed=closing_checkpoint(context, night_id)["checkpoint"],
    )


@blueprint.post("/tables/<table_id>/time-is-up")
def end_table(table_id: str) -> ResponseReturnValue:
    record_action(current_context(), table_id, {"type": "end"})
    return done(_("The table is ended."))


@blueprint.post("/nights/<night_id>/publish")
def publish(night_id: str) -> ResponseReturnValue:
    made = publishing.publish(current_context(), night_id, forms.optional_text("note"))
    return done(_("Version {version} is published.", version=made["version"]))


@blueprint.post("/nights/<night_id>/withdraw")
def withdraw(night_id: str) -> ResponseReturnValue:
    version = forms.whole("version")
    publishing.withdraw_publication(current_context(), night_id, version, forms.text("note"))
    return done(_("Version {version} is withdrawn.", version=version))


@blueprint.post("/nights/<night_id>/close")
def close(night_id: str) -> ResponseReturnValue:
    closing.close_night(current_context(), night_id, forms.given("end_tables"))
    return done(_("The night is closed."))


@blueprint.post("/nights/<night_id>/reopen")
def reopen(night_id: str) -> ResponseReturnValue:
    closing.reopen_night(current_context(), night_id, forms.text("reason"))
    return done(_("The night is open again."))


@blueprint.post("/nights/<night_id>/cancel")
def cancel(night_id: str) -> ResponseReturnValue:
    cancelling.cancel_night(current_context(), night_id, forms.text("reason"))
    return done(to=url_for("nights_page.night", night_id=night_id))


@blueprint.post("/nights/<night_id>/restore")
def restore(night_id: str) -> ResponseReturnValue:
    cancelling.restore_night(current_context(), night_id)
    return done(_("The night is restored."), url_for("nights_page.night", night_id=night_id))
