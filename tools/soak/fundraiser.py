"""Running a fundraiser from its sheet to its thanks, and checking its takings afterwards."""

import asyncio
import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from urllib.parse import urlsplit

from sqlalchemy import Connection, text

from tools.browser import Form, Reply
from tools.soak.client import Client
from tools.soak.games import play_guest

# Race 1 is sold and not yet paid for, race 2 is for guests to claim, and race 3 is auctioned.
SHEET = "Race,Horse,Owner,Price\n" + "".join(
    f"1,Sold {n},Table {n},{n}.25\n2,Spare {n},,\n3,Lot {n},,\n" for n in range(1, 5)
)
SHARE_PERCENT = 33
ACTIONS = {
    *("confirm", "races", "tables", "table", "selling", "claims", "approve", "link", "guests"),
    *("sales", "reverse", "payments", "takings", "practice", "show", "sale", "open", "next"),
    "run-again",
}


class Fundraiser:
    def __init__(self, host: Client, helper: Client, guests: list[Client], refunds: bool) -> None:
        """If it `refunds`, the sales in the race that it calls off are cancelled."""
        self.host, self.helper, self.refunds = host, helper, refunds
        self.guests = {f"Guest {number}": guest for number, guest in enumerate(guests)}
        self.luck = host.luck
        self.path = ""

    async def run(self) -> None:
        await self._plan()
        await asyncio.gather(*map(self._arrive, self.guests))
        await asyncio.gather(self._approve(), self._work_the_desk())
        await self._press(self.host, "host", "practice")
        await asyncio.gather(*(play_guest(guest, self.path, "") for guest in self.guests.values()))
        await self._press(self.host, "host", "close")
        was_called_off = False
        while "That's the night" not in (page := await self.host.get(f"{self.path}/host")).text:
            if page.has_form("close") and not was_called_off:
                await self.host.send(page.form("call-off"))
                if self.refunds:
                    await self._press(self.host, "host", "cancel-sales")
                await self._press(self.host, "host", "run-again")
                was_called_off = True
            elif page.has_form("close"):
                for step in [], [self._step(page)]:  # the second round races with the close
                    bets = [play_guest(each, self.path, name) for name, each in self.guests.items()]
                    await asyncio.gather(self._work_the_desk(), *bets, *step)
            else:
                await self._step(page)
        await self._step(page)

    async def _press(self, client: Client, page: str, name: str, /, **typed: object) -> Reply:
        """The first form whose id fits the pattern `name`, if the page has one."""
        shown = await client.get(f"{self.path}/{page}")
        found = shown.find(f'<form id="({name})"')
        return await client.send(shown.form(found, **typed)) if found else shown

    async def _plan(self) -> None:
        host = self.host
        page = await host.get("/nights?kind=fundraiser")
        form = page.form("fundraiser", purse=0, races=3, horses=4)
        self.path = (await host.send(form)).headers["location"][: len("/nights/123456")]
        form = (await host.get(f"{self.path}/card")).form("import", pasted=SHEET)
        await host.send((await host.send(form)).form("confirm"))
        card = await host.get(f"{self.path}/card")
        last = re.findall(r'name="(race-\d+)-kind"', card.text)[-1]
        auction = {f"{last}-kind": "winners", f"{last}-share": SHARE_PERCENT}
        await host.send(card.form("card", **auction))
        await self._press(host, "tables", "count", count=2)
        await self._press(host, "owners", "selling", asking="7.50")
        await self._press(host, "desk", "make-link")
        link = (await host.get(f"{self.path}/desk")).find(r'id="desk-link">([^<]+)')
        await self.helper.get("/join")
        await self.helper.get(urlsplit(link).path)
        await self._press(self.helper, "desk", "add", name="No phone", table=1)

    async def _arrive(self, name: str) -> None:
        """They all go for the same horse."""
        guest = self.guests[name]
        await guest.send((await guest.get("/join")).form("join", code=self.path[-6:], name=name))
        await self._press(guest, "table", "sit", table=guest.luck.randint(1, 2))
        horse = (await guest.get(f"{self.path}/horses")).find(r"\?horse=(\d+)")
        silks = {"colour": "red", "trim": "white", "pattern": "hoops"}
        await self._press(
            guest, f"horses?horse={horse}", "claim", horse=horse, name=name, owner=name, **silks
        )

    async def _approve(self) -> None:
        for _ in self.guests:
            await self._press(self.host, "owners", r"approve-\d+")

    async def _work_the_desk(self) -> None:
        helper, luck = self.helper, self.luck
        listed = await helper.get(f"{self.path}/desk")
        for page in re.findall(r'href="[^"]*/(desk/guests/\d+)"', listed.text):
            await self._press(helper, page, "sell", amount=f"{luck.randint(1, 9)}.50")
            if luck.random() < 0.3:
                await self._press(helper, page, r"reverse-\d+")
        await self._press(helper, "desk/payments", r"pay-\d+")
        kind = luck.choice(["raffle", "donation", "cost"])
        await self._press(helper, "takings", "entry", kind=kind, amount=luck.randint(1, 999) / 100)
        await self._press(helper, "takings", "entry", kind="other", amount=1)
        await self._press(helper, "takings", r"reverse-\d+")

    async def _step(self, page: Reply) -> None:
        """Sell the lot that is up, or else press the primary button."""
        if lot := page.find(r'<form id="(sale-\d+)"'):
            bid = {"buyer": lot, "price": f"{self.luck.randint(1, 99)}.01", "paid": "on"}
            await self.host.send(page.form(lot, **bid))
        elif name := page.find(r'(?s)<form id="([\w-]+)"(?:(?!</form>).)*button primary'):
            await self.host.send(page.form(name))


def _cents(amount: str) -> int:
    return int(Decimal(amount) * 100)


def _action(form: Form) -> str:
    return form[0].rpartition("/")[2]


def _entries_due(forms: list[Form]) -> Iterator[tuple[str, int]]:
    """The kind and the amount of each entry that these accepted forms must have made."""
    for form in forms:
        fields = form[1]
        match _action(form):
            case "sales":
                yield "chips", _cents(fields["amount"])
            case "takings":
                yield (
                    fields["kind"],
                    _cents(fields["amount"]) * (1 - 2 * (fields["kind"] == "cost")),
                )
            case "sale":
                yield "auction", _cents(fields["price"])
    paid = {
        form[1]["item"]: form[1]["price_cents"] for form in forms if _action(form) == "payments"
    }
    yield from (("horse", int(cents)) for cents in paid.values())
    pot = sum(_cents(form[1]["price"]) for form in forms if _action(form) == "sale")
    yield "prize", -(pot * SHARE_PERCENT // 100)


def check_takings(database: Connection, clients: list[Client], statements: dict[str, str]) -> str:
    """`statements` has each fundraiser's statement.csv, by its address."""
    accepted = [form for client in clients for form in client.done.values()]
    assert "cancel-sales" in map(_action, accepted), "never accepted: cancel-sales"
    entries = 0
    for path, statement in statements.items():
        forms, code = [form for form in accepted if form[0].startswith(path)], {"code": path[-6:]}
        assert not (idle := ACTIONS - set(map(_action, forms))), f"never accepted: {idle}"
        rows = database.execute(
            text("SELECT id, kind, amount_cents, reverses FROM takings WHERE code = :code"), code
        ).fetchall()
        due = Counter(_entries_due(forms))
        stored = Counter((kind, cents) for _, kind, cents, reverses in rows if not reverses)
        assert stored == due, f"lost: {due - stored}; never accepted: {stored - due}"
        undone = {int(form[1]["entry"]) for form in forms if _action(form) == "reverse"}
        if "cancel-sales" in map(_action, forms):  # race 1's prices alone end in 25
            paid = [row for row in rows if row.kind == "horse" and not row.reverses]
            undone |= {row.id for row in paid if row.amount_cents % 100 == 25}
        assert sorted(undone) == sorted(row[3] for row in rows if row[3]), "a reversal is astray"
        raised = sum(cents for key, _, cents, reverses in rows if not (reverses or key in undone))
        total = next(r for r in csv.reader(statement.splitlines()) if r[1] == "Total raised")
        assert _cents(total[5]) == raised, "the statement has another total"
        ((card,),) = database.execute(
            text("SELECT CAST(card AS TEXT) FROM nights WHERE code = :code"), code
        )
        owners = [horse.get("owner") for horse in json.loads(card)["races"][-2]["horses"]]
        claimed = [form[1]["owner"] for form in forms if _action(form) == "claims"]
        approvals = {form[0] for form in forms if _action(form) == "approve"}
        assert len(approvals) == len(set(owners) & set(claimed)), "a claimed horse is astray"
        entries += len(rows)
    return f"{entries:,} entries in the takings"
