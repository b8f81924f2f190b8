"""The host's controls for a race on TV."""

from flask import Blueprint, request
from werkzeug import Response

from horses.engine.text.money import read_count
from horses.play.night.tv import race as tv
from horses.web.common import forms
from horses.web.common.forms import Attempt
from horses.web.night.access import presiding
from horses.web.night.host.controls import answer

blueprint = Blueprint("tv", __name__, url_prefix="/nights/<code:code>")


@blueprint.post("/scratch")
def scratch(code: str) -> Response:
    horse = forms.field("horse")
    with Attempt("scratch") as attempt, presiding(code) as tx:
        tv.scratch(tx, horse)
    return answer(code, attempt)


@blueprint.post("/put-back")
def put_back(code: str) -> Response:
    horse = forms.field("horse")
    with Attempt() as attempt, presiding(code) as tx:
        tv.put_back(tx, horse)
    return answer(code, attempt)


@blueprint.post("/reserve")
def add_reserve(code: str) -> Response:
    horse, name = forms.field("horse").strip(" #."), forms.field("name")
    with Attempt("reserve") as attempt, presiding(code) as tx:
        tv.add_reserve(tx, read_count(horse, "horse"), name)
    return answer(code, attempt)


@blueprint.post("/respell")
def respell(code: str) -> Response:
    horse, name = forms.field("horse"), forms.field("name")
    with Attempt("respell") as attempt, presiding(code) as tx:
        tv.respell(tx, horse, name)
    return answer(code, attempt)


@blueprint.post("/result")
def enter_result(code: str) -> Response:
    result, last = forms.field("result"), forms.field("last")
    with Attempt("result") as attempt, presiding(code) as tx:
        tv.enter_result(tx, result, last)
    return answer(code, attempt)


@blueprint.post("/withdraw-result")
def withdraw_result(code: str) -> Response:
    with Attempt() as attempt, presiding(code) as tx:
        tv.withdraw_result(tx)
    return answer(code, attempt)


@blueprint.post("/official")
def make_official(code: str) -> Response:
    result, last = forms.field("result"), request.form.get("last")
    with Attempt("official") as attempt, presiding(code) as tx:
        tv.make_official(tx, result, last)
    return answer(code, attempt)
