"""The round clock: what its script asks for, and the director's buttons."""

from flask import jsonify
from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.visitor import current_context
from service.usecases.nights import clock
from service.usecases.nights.polling import PadNews

blueprint = Pages("clock")


@blueprint.app_template_global()
def clock_face(night_id: str) -> clock.ClockFace:
    return clock.read_clock_face(current_context(), night_id)


def pad_news(news: PadNews) -> ResponseReturnValue:
    """Answer a pad's poll. A header says whether the clock is on, so that starting it redraws no pad."""
    return news.mark, {"Cardnight-Clock": "on" if news.is_timed else "off"}


@blueprint.get("/nights/<night_id>/clock/news")
def poll(night_id: str) -> ResponseReturnValue:
    return jsonify(clock_face(night_id))


@blueprint.post("/nights/<night_id>/clock/start")
def start(night_id: str) -> ResponseReturnValue:
    clock.start_clock(current_context(), night_id, forms.whole("minutes"), forms.optional_whole("warning_minutes") or 0)
    return done()


@blueprint.post("/nights/<night_id>/clock/pause")
def pause(night_id: str) -> ResponseReturnValue:
    clock.pause_clock(current_context(), night_id)
    return done()


@blueprint.post("/nights/<night_id>/clock/resume")
def resume(night_id: str) -> ResponseReturnValue:
    clock.resume_clock(current_context(), night_id)
    return done()


@blueprint.post("/nights/<night_id>/clock/extra-time")
def add_time(night_id: str) -> ResponseReturnValue:
    clock.add_time(current_context(), night_id, forms.whole("minutes"), forms.optional_whole("physical_number"))
    return done()


@blueprint.post("/nights/<night_id>/clock/last-hand")
def call_time(night_id: str) -> ResponseReturnValue:
    clock.call_time(current_context(), night_id)
    return done()


@blueprint.post("/nights/<night_id>/clock/stop")
def stop(night_id: str) -> ResponseReturnValue:
    clock.stop_clock(current_context(), night_id)
    return done()
