import hashlib
import hmac
from collections import Counter

import pytest

from horses.engine.draw import Draw, check_client_seed, commit
from horses.engine.refusal import Refusal
from tests.support.rig import CUT_WIN, seed


def words(key, text):
    block = hmac.new(key, text.encode(), hashlib.sha256).hexdigest()
    return [int(block[i : i + 8], 16) for i in range(0, 64, 8)]


def test_the_commitment_is_the_hash_of_the_raw_seed():
    assert commit(bytes.fromhex(CUT_WIN["server_seed"])) == CUT_WIN["commitment"]


def test_words_are_read_block_after_block():
    draw = Draw("cut", seed(1), "é:x")
    expected = words(seed(1), "cut:é:x:0") + words(seed(1), "cut:é:x:1")
    assert [draw.below(2**32) for _ in range(16)] == expected


def test_words_that_would_bias_the_result_are_passed_over():
    n = 2**31 + 1
    fair = [word for word in words(seed(2), "cut::0") if word < n]
    assert 0 < len(fair) < 8
    draw = Draw("cut", seed(2), "")
    assert [draw.below(n) for _ in fair] == fair


def test_every_order_is_about_equally_likely():
    draw = Draw("exotics", seed(3), "")
    counts = Counter(tuple(draw.shuffle(4)) for _ in range(24_000))
    assert len(counts) == 24
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 49.7  # χ², p = 0.001


@pytest.mark.parametrize("client_seed", ["馬" * 65, "a\0b"])
def test_a_seed_that_cannot_be_kept_is_refused(client_seed):
    check_client_seed("馬" * 64)
    with pytest.raises(Refusal):
        check_client_seed(client_seed)
