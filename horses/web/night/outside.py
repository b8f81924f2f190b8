"""The host's controls for an outside race."""

from flask import Blueprint, request
from werkzeug import Response

from horses.engine.money import read_count
from horses.play.night import outside
from horses.web import forms
from horses.web.forms import Attempt
from horses.web.night.access import presiding
from horses.web.night.host import answer

blueprint = Blueprint("outside", __name__, url_prefix="/nights/<code:code>")


@blueprint.post("/scratch")
def scratch(code: str) -> Response:
    horse = forms.field("horse")
    with Attempt("scratch") as attempt, presiding(code) as meeting:
        outside.scratch(meeting, horse)
    return answer(code, attempt)


@blueprint.post("/put-back")
def put_back(code: str) -> Response:
    horse = forms.field("horse")
    with Attempt() as attempt, presiding(code) as meeting:
        outside.put_back(meeting, horse)
    return answer(code, attempt)


@blueprint.post("/reserve")
def add_reserve(code: str) -> Response:
    horse, name = forms.field("horse").strip(" #."), forms.field("name")
    with Attempt("reserve") as attempt, presiding(code) as meeting:
        outside.add_reserve(meeting, read_count(horse, "horse"), name)
    return answer(code, attempt)


@blueprint.post("/respell")
def respell(code: str) -> Response:
    horse, name = forms.field("horse"), forms.field("name")
    with Attempt("respell") as attempt, presiding(code) as meeting:
        outside.respell(meeting, horse, name)
    return answer(code, attempt)


@blueprint.post("/result")
def enter_result(code: str) -> Response:
    result, last, was = forms.field("result"), forms.field("last"), request.form.get("was")
    with Attempt("result") as attempt, presiding(code) as meeting:
        outside.enter_result(meeting, result, last, was)
    return answer(code, attempt)


@blueprint.post("/withdraw-result")
def withdraw_result(code: str) -> Response:
    with Attempt() as attempt, presiding(code) as meeting:
        outside.withdraw_result(meeting)
    return answer(code, attempt)


@blueprint.post("/official")
def make_official(code: str) -> Response:
    result, last = forms.field("result"), request.form.get("last")
    with Attempt("official") as attempt, presiding(code) as meeting:
        outside.make_official(meeting, result, last)
    return answer(code, attempt)
