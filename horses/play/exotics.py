"""Carrying out an Exotics command."""

from horses.engine import commands, exotics
from horses.engine.betting import Bet, Order
from horses.engine.commands import Command
from horses.engine.games import EXOTICS
from horses.engine.money import DOLLAR, money
from horses.engine.refusal import Refusal
from horses.play import replies
from horses.play.course import Course
from horses.play.lifecycle import ShortOfMoney
from horses.play.once import Conflict, Token
from horses.play.seat import Off, Seat, take_seat
from horses.play.slip import stamp_of
from horses.play.table import read_table
from horses.store import console
from horses.store.bets import Ticket
from horses.store.console import Exchange
from horses.store.ledger import Entry, Reason

_BETS_OFFERED = 3


def obey(
    course: Course, player: str, token: Token, typed: str, off: Off, shown_slip: str = ""
) -> Command:
    """Carry out one line, and add it and its reply to the player's console.

    `shown_slip` is the stamp of the slip on the page that it came from, if that is known.
    """
    with take_seat(course, player, EXOTICS, token) as seat:
        command = _understand(seat, typed, off)
        if shown_slip and command.verb in ("race", "cancel") and not command.bet:
            _check_slip(seat, off.commitment, shown_slip)
        reply = _carry_out(seat, command, off)
        echo = " ".join(typed.replace("\0", " ").split())
        started = seat.race.id if command.verb == "race" else None
        console.add(seat.connection, player, Exchange(echo, reply, started))
    return command


def cancel_ticket(course: Course, player: str, token: Token, number: int) -> None:
    """By its number, since its place on the slip may have changed since the page was shown."""
    with take_seat(course, player, EXOTICS, token) as seat:
        numbers = [ticket.number for ticket in seat.slip()]
        if number not in numbers:
            raise Conflict("That bet is no longer on the slip.")
        position = numbers.index(number) + 1
        console.add(
            seat.connection, player, Exchange(f"cancel {position}", _cancel(seat, position))
        )


def _check_slip(seat: Seat, commitment: str, shown: str) -> None:
    seat.check_open(commitment)
    if shown != stamp_of(seat.slip()):
        raise Conflict("The slip has changed since that page was shown. Check it, and try again.")


def _understand(seat: Seat, typed: str, off: Off) -> Command:
    """What a line means depends on the size of the field, so it is read from the seat."""
    try:
        return commands.parse(typed, EXOTICS.set_up(seat.race.setup).horses)
    except Refusal as refusal:
        if refusal.field == "picks":  # the page may have shown a larger field
            seat.check_prices(off.price_list)
        raise


def _carry_out(seat: Seat, command: Command, off: Off) -> str:
    match command:
        case Command("bet", bet=Bet() as bet):
            seat.check_open(off.commitment)
            seat.check_prices(off.price_list, Order.of(bet))
            return _bet(seat, bet)
        case Command("race"):
            seat.check_open(off.commitment)
            seat.start(off)
            return "They're off!"
        case Command("cancel", stake_cents, Bet() as bet):
            seat.check_open(off.commitment)
            return _cancel(seat, _position_of(seat, bet, stake_cents))
        case Command("cancel", position):
            seat.check_open(off.commitment)
            return _cancel(seat, position)
        case Command("horses", int(horses)):
            return _set_field(seat, horses)
        case Command("borrow", int(cents)):
            return _borrow(seat, cents)
        case Command("repay", cents):
            return _repay(seat, cents or seat.purse().debt_cents)
        case Command("skip"):
            if not seat.is_running:
                raise Conflict("No race is running.")
            seat.settle()
            return "Skipped to the finish."
        case Command("new"):
            return _new_game(seat, off.commitment)
        case Command("exit"):
            return _exit(seat)
    return replies.REPORTS[command.verb](read_table(seat.connection, seat.player, EXOTICS))


def _bet(seat: Seat, bet: Bet) -> str:
    try:
        seat.take(Order.of(bet))
    except ShortOfMoney as short:
        loan_cents = short.short_cents + -short.short_cents % DOLLAR
        credit_cents = EXOTICS.credit_cents - seat.purse().debt_cents
        offer = (
            f"Type “borrow {loan_cents // DOLLAR}” to cover it."
            if loan_cents <= credit_cents
            else _credit_left(credit_cents)
        )
        raise Refusal(f"{short} {offer}", "stake") from None
    prize = money(exotics.prize_cents(bet, EXOTICS.set_up(seat.race.setup).horses))
    return f"On the slip: {exotics.describe(bet)} for {money(bet.stake_cents)}, to pay {prize}."


def _to_cancel(seat: Seat) -> list[Ticket]:
    if tickets := seat.slip():
        return tickets
    raise Refusal("The slip is empty, so there is nothing to cancel.")


def _position_of(seat: Seat, sought: Bet, stake_cents: int | None) -> int:
    """Of several that are alike, the latest."""
    slip = {position: ticket.bet for position, ticket in enumerate(_to_cancel(seat), 1)}
    found = {
        position: bet
        for position, bet in slip.items()
        if exotics.same_selection(bet, sought) and stake_cents in (None, bet.stake_cents)
    }
    if len({bet.stake_cents for bet in found.values()}) == 1:
        return max(found)
    lines = [
        f"“cancel {position}” for {exotics.describe(bet)} at {money(bet.stake_cents)}"
        for position, bet in list((found or slip).items())[-_BETS_OFFERED:]
    ]
    doubt = "That bet is on the slip at different stakes" if found else "That bet isn't on the slip"
    raise Refusal(f"{doubt}. Type {', or '.join(lines)}.")


def _cancel(seat: Seat, position: int | None) -> str:
    tickets = _to_cancel(seat)
    if position is not None:
        if not 1 <= position <= len(tickets):
            raise Refusal(f"There is no bet {position}: the slip holds {len(tickets)}.")
        tickets = [tickets[position - 1]]
    seat.refund(tickets)
    what = "the slip" if position is None else exotics.describe(tickets[0].bet)
    return f"Cancelled {what}: {money(sum(t.bet.stake_cents for t in tickets))} refunded."


def _new_game(seat: Seat, commitment: str) -> str:
    """An old tab may not show the winnings that this would throw away."""
    held_cents = read_table(seat.connection, seat.player, EXOTICS).balance_cents
    if held_cents > EXOTICS.purse_cents and commitment not in ("", seat.race.commitment):
        raise Conflict(
            f"That page was out of date: your purse is {money(held_cents)}. "
            "To give it up, send “new game” again."
        )
    seat.start_over()
    return f"A new game, with {money(EXOTICS.purse_cents)}."


def _set_field(seat: Seat, horses: int) -> str:
    seat.stewards.check_open(seat.race)
    if seat.slip():
        raise Conflict("The field can change only while the slip is empty. Race or cancel first.")
    seat.set_up(exotics.Exotics(horses, EXOTICS.set_up(seat.race.setup).scene))
    return f"The field is {horses} horses. {replies.pricing(horses)}"


def _credit_left(cents: int) -> str:
    return f"You can borrow only {money(cents)} more." if cents else "You can borrow no more."


def _borrow(seat: Seat, cents: int) -> str:
    credit_cents = EXOTICS.credit_cents - seat.purse().debt_cents
    if cents > credit_cents:
        raise Refusal(
            f"The debt can't pass {money(EXOTICS.credit_cents)}. {_credit_left(credit_cents)}"
        )
    return f"Borrowed {money(cents)}. {_move_loan(seat, cents)}"


def _repay(seat: Seat, cents: int) -> str:
    purse = seat.purse()
    if not purse.debt_cents:
        raise Refusal("You owe nothing.")
    if cents > purse.debt_cents:
        raise Refusal(f"That is more than you owe, which is {money(purse.debt_cents)}.")
    if cents > purse.balance_cents:
        raise ShortOfMoney(cents, purse.balance_cents)
    return f"Repaid {money(cents)}. {_move_loan(seat, -cents)}"


def _move_loan(seat: Seat, cents: int) -> str:
    seat.stewards.post([Entry(seat.purse().id, Reason.LOAN, cents, cents)])
    return replies.balance(read_table(seat.connection, seat.player, EXOTICS))


def _exit(seat: Seat) -> str:
    if not seat.is_running:
        seat.refund(seat.slip())
    return "Thanks for playing! Your purse is kept."
