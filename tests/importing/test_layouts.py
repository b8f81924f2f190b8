"""Lists in the layouts of racing sites, newspapers, forms and chats, with invented names.

What each means is model-labelled. A runner is `number name | jockey (out)`, and its jockey may be
left out, but never wrong. One that `asks` must get a question, of which some answer is right.
"""

import json
import re
from collections import Counter

import pytest

from horses.importing.headings import RUNNERS
from tests.support.lists import entries_in, runners_in
from tests.support.rig import CASES

LAYOUTS = list(map(json.loads, (CASES / "pastes.jsonl").read_text("utf-8").split("\n")[:-1]))


def told(reading):
    if reading.purpose is not RUNNERS:
        return [f"{name} ×{n}" if n > 1 else name for name, n in Counter(reading.result).items()]
    return [
        f"{each}{each.jockey and f' | {each.jockey}'}{' (out)' * each.is_scratched}"
        for each in reading.result
    ]


def readings(read, text, answers):
    """Each that some answers lead to."""
    reading = read(text, answers)
    if reading.is_ready:
        yield told(reading)
    for question in reading.open_questions[:1]:
        for option in question.options:
            yield from readings(read, text, answers | {question.key: option})


def agrees(got, means):
    without_jockeys = [re.sub(r" \| [^(]*[^ (]", "", each) for each in means]
    return len(got) == len(means) and all(
        map(tuple.__contains__, zip(means, without_jockeys, strict=True), got)
    )


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout["id"])
def test_it_is_read_as_it_was_meant_or_asked_about(layout):
    read = runners_in if layout["id"].startswith("runners") else entries_in
    assert bool(read(layout["text"]).open_questions) == layout.get("asks", False)
    assert any(agrees(got, layout["means"]) for got in readings(read, layout["text"], {}))
