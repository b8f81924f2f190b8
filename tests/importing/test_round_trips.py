"""Whatever is stored reads back the same, however its sheet is then rearranged."""

import csv
import io

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from horses.engine.night.card import Card
from horses.engine.night.rules import NightTerms
from horses.engine.night.tv.field import Runner
from horses.engine.text import names
from horses.engine.text.lettering import is_blank
from horses.importing import apostrophes
from horses.importing.card.proposal import Present, propose
from horses.importing.headings import CARD, CARD_COLUMNS
from horses.importing.runners.listing import write_runners
from horses.importing.sweep_entries import write_entries
from tests.support.lists import entries_in, reading, runners_in

AWKWARD = (
    'Total|Horse|Owner|Paid|Race 2|TBC|#N/A|=1+1|007|"|"Q"|a;b|a, b|1 May|-|7 Up|Catch 22|NR|'
    "Ann x3|Tin (IRE)|Office sweep|Ditto|é|馬"
)
name = (
    (st.sampled_from([*AWKWARD.split("|"), "a|b"]) | st.text(max_size=12))
    .filter(lambda text: not is_blank(text) and "\0" not in text)
    .map(names.clean)
    .filter(lambda text: text != "'")  # marked as text, it is a ditto mark
)


def distinct(most):
    return st.lists(name, min_size=4, max_size=most, unique_by=names.likeness)


@st.composite
def sale(draw):
    """Who bought it, its price in cents, and whether that is paid."""
    who = draw(st.just("") | name)
    cents = draw(st.sampled_from([0, 100, 750, 125_000])) if who else 0
    return who, cents, bool(cents) and draw(st.booleans())


race = st.tuples(
    st.just("") | name,
    sale(),
    distinct(6).flatmap(lambda horses: st.tuples(*(st.tuples(st.just(h), sale()) for h in horses))),
)


def cells_of(who, cents, is_paid):
    return who, f"{cents / 100:.2f}" if cents else "", "yes" if is_paid else "no" if cents else ""


@settings(max_examples=150, deadline=None)
@given(
    st.lists(race, min_size=1, max_size=3),
    st.permutations(range(len(CARD_COLUMNS))),
    st.sampled_from("\t,;|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.tuples(*[st.integers(0, 2)] * 3),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_any_card_survives_any_order_of_columns_separator_and_padding(
    races, order, separator, quoting, padding, ending
):
    rows = [CARD_COLUMNS]
    for number, (title, sponsorship, horses) in enumerate(races, 1):
        sponsor, *sponsored = cells_of(*sponsorship)
        for place, (horse, bought) in enumerate(horses, 1):
            owner, *paid = cells_of(*bought)
            title_, sponsor_, horse, owner = map(apostrophes.text, (title, sponsor, horse, owner))
            rows.append([number, title_, sponsor_, "", place, horse, owner, "", *paid, *sponsored])
    spaces, margin, blanks = padding
    padded = [
        [*[""] * margin, *(f"{' ' * spaces}{row[n]}{' ' * spaces}" for n in order)] for row in rows
    ]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending)
    writer.writerows(each for row in padded for each in [*[[]] * blanks, row])

    present = Present(Card(), NightTerms(kind="fundraiser"))
    card = reading(CARD, propose, text.getvalue(), present=present).taken().card
    assert races == [
        (
            each.title,
            (each.sponsor, each.price_cents, each.is_paid),
            tuple((h.name, (h.owner, h.price_cents, h.is_paid)) for h in each.horses),
        )
        for each in card.races
    ]


@settings(max_examples=200, deadline=None)
@given(distinct(8), st.data())
def test_any_runners_read_back_from_their_box(horses, data):
    assume(len(set(map(names.search_key, horses))) == len(horses))
    runners = tuple(
        Runner(2 * n + 1, horse, data.draw(st.just("") | name), n > 3 and data.draw(st.booleans()))
        for n, horse in enumerate(horses)
    )
    assert runners_in(write_runners(runners)).taken() == runners


@settings(max_examples=200, deadline=None)
@given(distinct(8), st.data())
def test_any_entries_read_back_from_their_box(people, data):
    holders = tuple(who for who in people for _ in range(data.draw(st.integers(1, 12))))
    assert entries_in(write_entries(holders)).taken() == holders
