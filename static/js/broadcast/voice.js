// Speaks the caption. One line at most waits its turn, and a newer one takes its place.
(() => {
  "use strict";
  const speech = window.speechSynthesis;
  if (!speech) return;
  // A line that is spoken straight after `cancel` may be lost.
  const BREATH_MS = 80;
  // Some voices never say that they have finished.
  const LONGEST_LINE_MS = 9000;

  // A network voice is late, and would send the horses' names to another server.
  function chooseVoice() {
    const voices = speech.getVoices().filter(({ localService, lang }) => localService && /^en\b|^en_/.test(lang));
    return voices.find(({ lang }) => /GB|IE/.test(lang)) ?? voices.find((voice) => voice.default) ?? voices[0];
  }
  chooseVoice(); // The list is filled only after it is first asked for.

  let latest, waiting, speaking, timer;
  function speakNext() {
    clearTimeout(timer);
    speaking = waiting;
    waiting = timer = null;
    if (!speaking) return;
    const line = speaking;
    line.onend = line.onerror = () => speaking === line && speakNext();
    timer = setTimeout(cutShort, LONGEST_LINE_MS);
    speech.speak(line);
  }

  function cutShort() {
    if (!speaking) return;
    speaking = null;
    speech.cancel();
    clearTimeout(timer);
    timer = setTimeout(speakNext, BREATH_MS);
  }

  function stop() {
    latest = waiting = null;
    cutShort();
  }

  document.addEventListener("race:heard", ({ detail: { audio, call, isPastPost, isWon } }) => {
    if (!audio) return stop();
    const voice = call && call.dataset.line !== latest && chooseVoice();
    if (!voice) return;
    latest = call.dataset.line;
    const heat = Number(call.dataset.heat);
    const isHurried = speaking || getComputedStyle(call).getPropertyValue("--pace") < 0.9;
    waiting = Object.assign(new SpeechSynthesisUtterance(call.textContent), {
      voice,
      lang: voice.lang,
      rate: 1.1 + 0.3 * heat + (isHurried ? 0.15 : 0),
      pitch: 0.95 + 0.35 * heat,
      act: isPastPost + isWon,
    });
    // The post and the verdict can't wait for a line that they have overtaken.
    if (waiting.act > speaking?.act) cutShort();
    else if (!timer) speakNext();
  });

  // An iPhone speaks only once it has been asked to during a press.
  let isPrimed;
  addEventListener("click", () => {
    if (isPrimed || storage.local.getItem("sound") !== "on" || !chooseVoice()) return;
    isPrimed = true;
    if (!speaking) speech.speak(new SpeechSynthesisUtterance(""));
  });
  document.addEventListener("race:off", stop);
  addEventListener("pagehide", stop);
})();
