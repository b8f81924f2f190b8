// Says what became of a press, and when the connection is lost.
(() => {
  "use strict";
  const SLOW_MS = 700;
  const READING_MS = 6000;
  const on = (type, handler) => document.addEventListener(type, ({ detail }) => handler(detail));
  const [notice, refused, offline] = ["notice", "refused", "offline"].map((id) => document.getElementById(id));
  const named = ([{ words }, ...rest]) => words + (rest.length ? ` and ${rest.length} more` : "");
  const verbOf = (press) => (press.isBet ? "placed" : "done");

  function write(bulletin, words = "") {
    bulletin.hidden = !words;
    if (bulletin.firstElementChild.textContent !== words) bulletin.firstElementChild.textContent = words;
  }

  // Presses that are on their way, and those that have gone through since there were last none.
  let waiting = [];
  let done = [];
  let timer;
  function say(words, isGood = false) {
    clearTimeout(timer);
    notice.classList.toggle("good", isGood);
    write(notice, words);
  }
  on("press:waiting", (presses) => {
    if (presses.length && !waiting.length) {
      // A press shows that a refusal in the page was read, as does trying its form again. Typing the next line may not.
      if (refused.hidden || (!presses[0].isLine && (isOnPage() || refusal?.form === presses[0].form))) dismiss();
      moveOn();
      say("");
      timer = setTimeout(() => say(`Sending ${named(waiting)}…`), SLOW_MS);
    }
    waiting = [...presses];
  });
  on("press:unanswered", () => say(`No answer yet. Sending ${named(waiting)} again. It will only count once.`));
  on("press:ended", (press) => {
    const wasSlow = !notice.hidden || press.tries > 1;
    if (press.isDone) done.push(press);
    else explain(press, wasSlow);
    if (waiting.length) return;
    // The page shows a quick success for itself, unless something else has taken its place.
    const isNews = done.length && (wasSlow || !press.isDone || (press.isBet && press.isEdited));
    say(isNews ? `${done.every(({ isBet }) => isBet) ? "Placed" : "Done"}: ${named(done)}.` : "", true);
    timer = setTimeout(say, READING_MS);
    done = [];
  });

  // A refusal is shown in its form for as long as that lasts, and then here. Once the player or the
  // race has moved on, it stays only until it has been in sight for long enough to be read.
  let refusal, fading;
  const commitment = () => document.querySelector("[name=commitment]")?.value;
  const finish = () => document.querySelector('.frame[data-phase="finished"]')?.id;
  const isOnPage = () => document.querySelector("#main .refusal[role=alert], #main .mishap");
  function explain(press, wasSlow) {
    const unsent = press.unsent.length ? ` Not sent: ${named(press.unsent)}.` : "";
    const words = press.cause
      ? `Not ${verbOf(press)}: ${press.words}. ${press.cause}`
      : `${press.words} may not have been ${verbOf(press)}, since no proper answer came. Check before you send it again.`;
    const race = commitment() ?? new URLSearchParams(press.fields).get("commitment");
    refusal = { words: words + unsent, form: press.form, at: Date.now(), race, finish: finish() };
    document.getElementById("stray-refusal")?.remove();
    write(refused, wasSlow || unsent || press.isEdited || !press.isAnswer || !isOnPage() ? refusal.words : "");
  }
  function dismiss() {
    refusal = null;
    write(refused);
  }
  function fade() {
    clearTimeout(fading);
    if (!refusal?.isPast || document.hidden) return;
    const leftMs = refusal.at + READING_MS - Date.now();
    if (leftMs > 0) fading = setTimeout(fade, leftMs);
    else dismiss();
  }
  function moveOn() {
    if (refusal) refusal.isPast = true;
    fade();
  }
  refused.querySelector("button").addEventListener("click", dismiss);
  on("input", moveOn);
  on("visibilitychange", () => {
    if (refusal) refusal.at = Date.now();
    fade();
  });
  on("page:changed", () => {
    if (!refusal) return;
    if ((commitment() ?? refusal.race) !== refusal.race || (finish() ?? refusal.finish) !== refusal.finish) moveOn();
    if (refusal && refused.hidden && !isOnPage()) {
      refusal.at = Date.now();
      write(refused, refusal.words);
    }
  });

  let retry;
  let unanswered;
  on("htmx:afterRequest", ({ xhr, isAnswer, target, requestConfig: { elt } }) => {
    // A press speaks for itself, and a poll for something that has gone is no loss of connection.
    if (elt.id === "sender" || (xhr.status === 404 && target.id !== "main")) return;
    if (elt.matches("a")) unanswered = isAnswer ? null : elt;
    // Once back, fetch the page as well: a race may have finished.
    const isBack = isAnswer && !offline.hidden && target.id !== "main";
    offline.hidden = Boolean(isAnswer);
    if (isBack || (!isAnswer && !retry)) {
      clearTimeout(retry);
      retry = setTimeout(
        () => {
          retry = null;
          if (unanswered?.isConnected) htmx.trigger(unanswered, "refresh");
          else document.dispatchEvent(new Event("page:stale"));
        },
        isBack ? 0 : 1500,
      );
    }
  });
})();
