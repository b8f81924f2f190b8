"""The host's controls for a race on TV."""

from flask import Blueprint, request
from werkzeug import Response

from horses.engine.text.money import read_count
from horses.play.night.tv import race as tv
from horses.web.common import forms
from horses.web.common.forms import Attempt
from horses.web.night.access import as_host
from horses.web.night.host.controls import answer, control

blueprint = Blueprint("tv", __name__, url_prefix="/nights/<code:code>")


@blueprint.post("/scratch")
def scratch(code: str) -> Response:
    return control(code, "scratch", tv.scratch, forms.field("horse"))


@blueprint.post("/put-back")
def put_back(code: str) -> Response:
    return control(code, "", tv.put_back, forms.field("horse"))


@blueprint.post("/reserve")
def add_reserve(code: str) -> Response:
    horse, name = forms.field("horse").strip(" #."), forms.field("name")
    with Attempt("reserve") as attempt, as_host(code) as tx:
        tv.add_reserve(tx, read_count(horse, "horse"), name)
    return answer(code, attempt)


@blueprint.post("/respell")
def respell(code: str) -> Response:
    return control(code, "respell", tv.respell, forms.field("horse"), forms.field("name"))


@blueprint.post("/result")
def enter_result(code: str) -> Response:
    return control(code, "result", tv.enter_result, forms.field("result"), forms.field("last"))


@blueprint.post("/withdraw-result")
def withdraw_result(code: str) -> Response:
    return control(code, "", tv.withdraw_result)


@blueprint.post("/official")
def make_official(code: str) -> Response:
    return control(
        code, "official", tv.make_official, forms.field("result"), request.form.get("last")
    )
