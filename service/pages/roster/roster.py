"""The roster, and one person's entry on it."""

from dataclasses import replace

from flask import render_template
from flask.typing import ResponseReturnValue

from events.roster.projections import MEMBER
from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.shown_page import parameters, url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.access import tokens
from service.usecases.context import Context
from service.usecases.proofs import erasing
from service.usecases.roster import clues, merge_preview, roster
from service.usecases.roster.contacts import Contact
from service.usecases.roster.names import NAMELESS

blueprint = Pages("roster")


@blueprint.get("/roster")
def listing() -> ResponseReturnValue:
    """Show the roster. With a `name`, also ask whether that newcomer is someone with a similar name."""
    name = forms.optional_text("name")
    return _listing(name, roster.match_players(_unlabelled(), name)["items"] if name else [])


@blueprint.post("/roster")
def add() -> ResponseReturnValue:
    name, contact = forms.text("name"), _typed_contact()
    if not forms.given("is_new") and (alike := roster.match_players(_unlabelled(), name)["items"]):
        return _listing(name, alike, contact)  # a redirect would put the details in the browser's history
    added = roster.add_player(current_context(), name, forms.text("status"), contact)
    return done(_("{name} is on the roster.", name=_player(added["id"])["name"]), url_for(".listing"))


@blueprint.get("/roster/<player_id>")
def player(player_id: str) -> ResponseReturnValue:
    context, found = current_context(), _player(player_id)
    return render_template(
        "roster/player.html",
        player=found,
        own_name=roster.show_player(_unlabelled(), player_id)["name"],
        is_erased=found["name"] == NAMELESS,
        kept=_player(found["counts_as"]) if found["counts_as"] != player_id else None,
        others=[(other["id"], other["name"]) for other in roster.players_by_name(context) if other["id"] != player_id],
        link_issued=tokens.personal_link_issued(context, player_id)
        if context.caller.has(*tokens.LINK_KEEPERS)
        else None,
    )


@blueprint.post("/roster/<player_id>/rename")
def rename(player_id: str) -> ResponseReturnValue:
    roster.rename_player(current_context(), player_id, forms.text("name"))
    return done(_("The name has been changed."))


@blueprint.post("/roster/<player_id>/contact")
def change_contact(player_id: str) -> ResponseReturnValue:
    roster.change_contact(current_context(), player_id, _typed_contact())
    return done(_("The change has been saved."))


@blueprint.post("/roster/<player_id>/status")
def change_status(player_id: str) -> ResponseReturnValue:
    since = forms.date("since") if forms.given("since") else None
    roster.change_status(current_context(), player_id, forms.text("status"), since)
    return done(_("The change has been saved."))


@blueprint.get("/roster/<player_id>/merge")
def preview_merge(player_id: str) -> ResponseReturnValue:
    if not (into := forms.optional_text("into")):
        return done(to=url_for(".player", player_id=player_id))
    preview = merge_preview.preview_merge(current_context(), player_id, into)
    return render_template("roster/merge.html", player=_player(player_id), kept=_player(into), preview=preview)


@blueprint.post("/roster/<player_id>/merge")
def merge(player_id: str) -> ResponseReturnValue:
    into = forms.text("into")
    roster.merge_players(current_context(), player_id, into)
    return done(_("The two entries now count as one person."), url_for(".player", player_id=into))


@blueprint.post("/roster/<player_id>/unmerge")
def undo_merge(player_id: str) -> ResponseReturnValue:
    roster.undo_merge(current_context(), player_id)
    return done(_("The two entries are separate again."))


@blueprint.post("/roster/<player_id>/link")
def issue_link(player_id: str) -> ResponseReturnValue:
    """The link is not stored, so it is shown in answer to the form itself."""
    token = tokens.issue_personal_link(current_context(), player_id)
    return render_template("roster/link.html", player=_player(_player(player_id)["counts_as"]), token=token)


@blueprint.post("/roster/<player_id>/link/revocation")
def revoke_link(player_id: str) -> ResponseReturnValue:
    tokens.revoke_personal_link(current_context(), player_id)
    return done(_("The link no longer works."))


@blueprint.get("/roster/<player_id>/erase")
def preview_erasure(player_id: str) -> ResponseReturnValue:
    preview = erasing.erase_person(replace(current_context(), dry_run=True), player_id)
    return render_template("roster/erase.html", player=_player(_player(player_id)["counts_as"]), preview=preview)


@blueprint.post("/roster/<player_id>/erase")
def erase(player_id: str) -> ResponseReturnValue:
    forms.text("understood")
    if erasing.erase_person(_unlabelled(), player_id)["scrubbed"]:
        return done(_("The person has been erased."), url_for(".listing"))
    return done(_("The name is gone, but the database was busy and its files may keep a trace. Erase once more."))


def _listing(name: str | None, alike: list[roster.PlayerMatch], contact: Contact = roster.NO_CONTACT) -> str:
    context = current_context()
    players = roster.players_by_name(context)
    return render_template(
        "roster/roster.html",
        players=players,
        clues=clues.namesake_clues(context, (one["id"] for one in players if "label" in one)),
        shared_numbers=clues.shared_numbers(context),
        name=name,
        status=forms.optional_text("status") or MEMBER,
        contact=contact,
        alike=alike,
    )


def _typed_contact() -> Contact:
    return Contact._make(map(parameters().get, Contact._fields))


def _unlabelled() -> Context:
    """Make a context that gives each entry its own name, with no label."""
    return replace(current_context(), labels_names=False)


def _player(player_id: str) -> roster.PlayerDetail:
    return roster.show_player(current_context(), player_id)
