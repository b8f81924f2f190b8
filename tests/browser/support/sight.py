"""What can be seen: on the big screen, on a small phone, and on paper."""

import re

from playwright.sync_api import expect

TV = {"width": 1920, "height": 1080}


def expect_to_fit(screen):
    """Nothing on the big screen is cut off, and there is nothing to scroll to."""
    assert (
        screen.evaluate(
            """[...document.querySelectorAll('.screen, .tote, .slip, .stage, .finale')]
            .filter(part => part.scrollHeight > part.clientHeight + 6
                || part.getBoundingClientRect().bottom > innerHeight)
            .map(part => part.className)"""
        )
        == []
    )


SMALL = {"width": 360, "height": 640}


def out_of_sight(page, selector):
    """Those that aren't wholly on the screen, or have something over them, or aren't there."""
    expect(page.locator("[data-arriving]")).to_have_count(0)
    hidden = """(parts, selector) => parts.length ? parts.filter(part => {
        const {top, right, bottom, left} = part.getBoundingClientRect();
        const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth
            || !part.contains(uppermost);
    }).map(part => part.outerHTML.slice(0, 60)) : [`nothing is ${selector}`]"""
    # Each is looked for alone, or one that was found would cover for one that wasn't.
    alternatives = re.split(r",\s*(?![^(]*\))", selector)
    return [part for each in alternatives for part in page.locator(each).evaluate_all(hidden, each)]


def bare(text):
    """A line may break anywhere, and a heading may be in capitals."""
    return "".join(text.split()).casefold()
