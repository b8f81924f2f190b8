import pytest

from horses.play.audit import audit
from tests.rig import CUT_WIN

pytestmark = pytest.mark.both_databases

FORGE = (
    "INSERT INTO ledger (purse_id, reason, amount_cents, debt_cents, ticket, at_ms) "
    "VALUES (1, '{}', 500, 0, {}, 0); UPDATE purses SET balance_cents = balance_cents + 500"
)


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE purses SET balance_cents = balance_cents + 1", "its ledger gives $400"),
        ("UPDATE purses SET debt_cents = 100", "owes $1"),
        ("UPDATE bets SET stake_cents = 2000", "Ticket 1"),
        ("UPDATE bets SET refunded = true", "Ticket 1"),
        ("""UPDATE races SET setup = '{"odds": 1}'""", "bet 1"),
        ("UPDATE races SET client_seed = 'other'", "result"),
        ("UPDATE races SET state = 'running'", "doesn't fit its result"),
        (FORGE.format("payout", "NULL"), "breaks the rules"),
        (FORGE.format("loan", "NULL"), "breaks the rules"),
        (FORGE.format("new game", "NULL"), "breaks the rules"),
        (FORGE.format("refund", 1), "Ticket 1"),
    ],
)
def test_the_audit_fails_on_books_that_were_tampered_with(rig, player, tampering, fault):
    player.bet(client_seed=rig.next_race_is(CUT_WIN))
    player.press("/cut", "skip")
    assert audit(rig.course).faults == []
    for statement in tampering.split(";"):
        rig.sql(statement)
    assert fault in " ".join(audit(rig.course).faults)
