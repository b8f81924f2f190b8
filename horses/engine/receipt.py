"""A finished race's receipt: its format, how to read one, and how to check it."""

import json
import re
import reprlib
from typing import Annotated, Any

import msgspec

from horses.engine.betting import Bet, Result, Setup
from horses.engine.draw import check_client_seed, commit
from horses.engine.games import GAMES
from horses.engine.refusal import Refusal
from horses.engine.running import LARGEST_FIELD

FORMAT = 1
LARGEST_RECEIPT_BYTES = 32 * 2**20

_CUT_SHORT = "it is cut short; download it again"
_UNREADABLE = "it is not JSON text that can be read"

Hex256 = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-fA-F]{64}\Z")]


class NotAReceipt(Exception):
    pass


class PaidBet(msgspec.Struct, frozen=True):
    kind: str
    picks: tuple[int, ...]
    stake_cents: int
    payout_cents: int
    ticket: Any = None


class Receipt(msgspec.Struct, frozen=True):
    format: int
    game: str
    commitment: Hex256
    server_seed: Hex256
    client_seed: str
    setup: Setup
    result: Result
    bets: list[PaidBet]
    race_id: Any = None


def write(receipt: Receipt) -> bytes:
    return msgspec.json.format(msgspec.json.encode(receipt)) + b"\n"


def read(saved: bytes) -> Receipt:
    """Raises only NotAReceipt, whose message names the cause."""
    document = _decode(saved)
    if not isinstance(document, dict) or "format" not in document:
        raise NotAReceipt("it is JSON, but has no “format” key")
    if document["format"] != FORMAT:
        raise NotAReceipt(f"its format is not {FORMAT}, the only one that this version reads")
    try:
        receipt = msgspec.convert(document, Receipt)
        receipt.client_seed.encode()
    except (msgspec.ValidationError, UnicodeError) as error:
        raise NotAReceipt(str(error)) from None
    if receipt.game not in GAMES:
        raise NotAReceipt(f"its game is not one of {', '.join(GAMES)}")
    for key in GAMES[receipt.game].first_setup:
        if type(receipt.setup.get(key)) is not int:
            raise NotAReceipt(f"its setup has no whole number for “{key}”")
    return receipt


def _decode(saved: bytes) -> object:
    if len(saved) > LARGEST_RECEIPT_BYTES:
        raise NotAReceipt(f"it is larger than {LARGEST_RECEIPT_BYTES // 2**20} MB")
    try:
        return json.loads(saved)
    except json.JSONDecodeError as error:
        text = error.doc.strip()
        if not text:
            raise NotAReceipt("it is empty") from None
        if not text.startswith("{"):
            raise NotAReceipt(
                "it is not JSON that starts with “{”; save the race's receipt.json as it is"
            ) from None
        outside_strings = re.sub(r'"(?:[^"\\]|\\.?)*"?', "", text)
        if outside_strings.count("{") > outside_strings.count("}"):
            raise NotAReceipt(_CUT_SHORT) from None
        if error.msg == "Extra data":
            raise NotAReceipt(f"more follows the receipt, on line {error.lineno}") from None
        raise NotAReceipt(f"its JSON is broken on line {error.lineno}: {error.msg}") from None
    except UnicodeDecodeError as error:
        is_cut = error.reason in ("unexpected end of data", "truncated data")
        raise NotAReceipt(_CUT_SHORT if is_cut else _UNREADABLE) from None
    except (ValueError, RecursionError):
        raise NotAReceipt(_UNREADABLE) from None


def first_difference(receipt: Receipt) -> str | None:
    """Where the receipt parts from what its seeds and the rules give; None if it holds."""
    server_seed = bytes.fromhex(receipt.server_seed)
    if commit(server_seed) != receipt.commitment.lower():
        return f"commitment: the server seed hashes to {commit(server_seed)}"
    try:
        check_client_seed(receipt.client_seed)
        game = GAMES[receipt.game]
        setup = {key: receipt.setup[key] for key in game.first_setup}
        race = game.run(setup, server_seed, receipt.client_seed)
        for key, drawn in race.result.items():
            if key not in receipt.result or receipt.result[key] != drawn:
                stated = _briefly(receipt.result[key]) if key in receipt.result else "nothing"
                return f"result.{key}: the receipt says {stated}, the draw gives {_briefly(drawn)}"
        payouts = race.payouts([Bet(bet.kind, bet.picks, bet.stake_cents) for bet in receipt.bets])
    except Refusal as refusal:
        return f"against the rules: {refusal}"
    for number, (bet, due) in enumerate(zip(receipt.bets, payouts, strict=True), 1):
        if bet.payout_cents != due:
            return f"bet {number}: the receipt pays {bet.payout_cents} cents, the rules give {due}"
    return None


def _briefly(value: object) -> str:
    """A file may hold anything, at any length or depth."""
    brief = reprlib.Repr()
    brief.maxlist = LARGEST_FIELD
    return brief.repr(value)
