"""The commentator's voice and the crowd. Speech is faked, and sound is rendered off line."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.steps import command, finish, next_frame, press, sit_down, start

pytestmark = pytest.mark.reduced_motion

# A line lasts until the test ends it.
SPEECH = """
window.voices = [
  { name: "network", lang: "en-GB", localService: false, default: true },
  { name: "French", lang: "fr-FR", localService: true },
  { name: "local", lang: "en-US", localService: true },
];
window.said = [];
window.queue = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
window.endLine = () => queue.shift()?.onend();
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  speak(line) { if (line.text) said.push(line), queue.push(line); },
  cancel() { queue.splice(0).forEach((line) => line.onerror()); },
} });
"""
# It plays at the time that the test sets.
RECORDER = """
window.AudioContext = class extends OfflineAudioContext {
  constructor() {
    super(1, 22050 * 24, 22050);
    window.recorder = this;
  }
  state = "running";
  currentTime = 0;
  async resume() {}
};
"""
# Plays these frames to the page, and gives each second's loudness and the highest peak.
RECORD = """async (frames) => {
  const [frame, broadcast] = [".frame", ".broadcast"].map((part) => document.querySelector(part));
  Object.assign(frame.dataset, { race: "recorded", phase: "running" });
  for (const [second, stage, finish] of frames) {
    recorder.currentTime = second;
    Object.assign(broadcast.dataset, { stage, finish });
    if (finish === "over") frame.dataset.phase = "finished";
    document.dispatchEvent(new Event("page:changed"));
  }
  const samples = (await recorder.startRendering()).getChannelData(0);
  const loudness = Array.from({ length: 24 }, (_, second) => {
    const part = samples.subarray(second * 22050, (second + 1) * 22050);
    return Math.sqrt(part.reduce((sum, sample) => sum + sample * sample, 0) / part.length);
  });
  return [loudness, samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)))];
}"""


def start_with_sound(rig, page, script=""):
    page.add_init_script(script)
    sit_down(rig, page, "exotics")
    press(page, "Sound")
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "true")
    start(page, "exotics")


@pytest.fixture
def racing(rig, page):
    start_with_sound(rig, page, SPEECH)
    page.wait_for_function("() => queue.length")
    return page


def said(page):
    return page.evaluate("said.map(line => line.text)")


def caption(page):
    return page.locator(".call").inner_text()


def test_the_voice_keeps_up_and_tells_the_result_once(rig, racing):
    captions = [caption(racing)]
    for seconds in 2.5, 4.5:
        next_frame(rig, racing, seconds)
        captions.append(caption(racing))
    assert len(set(captions)) == 3
    assert said(racing) == captions[:1]
    racing.evaluate("endLine(); endLine()")
    assert said(racing) == [captions[0], captions[2]], "the stale line is dropped"
    off, late = racing.evaluate("said.map(line => [line.voice.name, line.rate, line.pitch])")
    assert off[0] == "local"
    assert late[1] > off[1], "faster"
    assert late[2] > off[2], "higher"

    next_frame(rig, racing, 4.5)
    finish(rig, racing)
    result = caption(racing)
    racing.wait_for_function("result => queue[0]?.text === result || endLine()", arg=result)
    racing.evaluate("endLine()")
    command(racing, "help")
    assert said(racing).count(result) == 1

    racing.reload()
    racing.locator("h1").click()
    expect(racing.locator("#sound")).to_have_attribute("aria-pressed", "true")
    assert (caption(racing), said(racing)) == (result, [])


def test_the_voice_stops_for_the_switch_and_for_a_skip(rig, racing):
    press(racing, "Sound")
    assert racing.evaluate("queue.length") == 0
    press(racing, "Sound")
    racing.wait_for_function("() => queue.length")
    before = said(racing)
    command(racing, "skip")
    expect(racing.locator("#outcome")).to_contain_text("WINNER!!")
    assert (racing.evaluate("queue.length"), said(racing)) == (0, before)


def test_skip_stops_the_voice_before_it_is_answered(racing):
    racing.route("**/skip", lambda _: None)
    press(racing, "Skip to the finish")
    assert racing.evaluate("queue.length") == 0


def test_a_replay_is_spoken_until_its_page_is_left(rig, racing):
    race = racing.locator(".frame").get_attribute("data-race")
    rig.wait(20)
    racing.goto(f"/races/{race}?replay=now")
    racing.locator("h1").click()
    racing.wait_for_function("() => queue.length")
    assert said(racing) == [caption(racing)]
    assert racing.evaluate("dispatchEvent(new Event('pagehide')), queue.length") == 0


@pytest.mark.parametrize(
    "lack", [SPEECH + "voices.pop()", "window.said = []; delete window.speechSynthesis"]
)
def test_captions_stand_alone_without_a_local_english_voice(rig, page, lack):
    start_with_sound(rig, page, lack)
    first = caption(page)
    next_frame(rig, page, 3)
    assert (caption(page) != first, said(page)) == (True, [])


def test_sound_that_was_asked_for_gets_past_an_iphones_silent_switch(page):
    page.add_init_script("navigator.audioSession = {type: 'auto'}")
    page.goto("/cut")
    kinds = []
    for step in lambda: page.locator("h1").click(), lambda: press(page, "Sound"), page.reload:
        step()
        kinds.append(page.evaluate("navigator.audioSession.type"))
    page.locator("h1").click()
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "true")
    press(page, "Sound")
    kinds.append(page.evaluate("navigator.audioSession.type"))
    assert kinds == ["auto", "playback", "playback", "auto"]


def test_the_crowd_swells_hushes_for_a_photo_cheers_and_goes_home(page):
    page.add_init_script(RECORDER + "localStorage.setItem('sound', 'on')")
    page.goto("/exotics")
    frames = [(second, second / 10, "") for second in range(10)]
    frames += [(10, 1, "slow"), (11, 1, "photo"), (14, 1, "verdict"), (16, 1, "over")]
    loudness, peak = page.evaluate(RECORD, frames)
    murmur, roar, hush, cheer, after = (loudness[second] for second in (3, 10, 13, 15, 23))
    assert 0 < 3 * murmur < roar < cheer
    assert after < hush < murmur
    assert peak < 0.7, "it leaves room for the voice"
