"""The spare copy's page, and its line on the desk."""

from flask import render_template
from flask.typing import ResponseReturnValue

from service.hosting.own_machine import is_at_the_machine
from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.templating import _
from service.pages.visitor import current_context, visitor
from service.usecases.callers import ADMIN
from service.usecases.proofs import spare_copy

blueprint = Pages("spare_copy")


@blueprint.app_template_global()
def spare_copy_status() -> spare_copy.SpareStatus:
    return spare_copy.show_spare_copy(visitor().context)


@blueprint.app_template_global()
def may_name_spare_folder() -> bool:
    context = visitor().context
    return context.caller.has(ADMIN) and not spare_copy.why_not_named(context, at_the_machine=is_at_the_machine())


@blueprint.get("/club/spare-copy")
def overview() -> ResponseReturnValue:
    context = current_context()
    refusal = spare_copy.why_not_named(context, at_the_machine=is_at_the_machine())
    choices = spare_copy.folder_choices(context, at_the_machine=True) if may_name_spare_folder() else None
    return render_template("proofs/spare_copy.html", status=spare_copy_status(), refusal=refusal, choices=choices)


@blueprint.get("/club/spare-copy/news")
def poll() -> ResponseReturnValue:
    return render_template("proofs/spare_state.html", status=spare_copy_status())


@blueprint.post("/club/spare-copy")
def choose_folder() -> ResponseReturnValue:
    spare_copy.choose_folder(current_context(), forms.text("folder"), at_the_machine=is_at_the_machine())
    return done(_("The folder has been saved."))


@blueprint.post("/club/spare-copy/stop")
def stop() -> ResponseReturnValue:
    spare_copy.stop_spare_copy(current_context())
    return done(_("Copying has stopped. What is in the folder stays there until you delete it."))
