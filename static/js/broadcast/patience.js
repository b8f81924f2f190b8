// Keeps a broadcast smooth on a slow line or a slow device.
(() => {
  "use strict";
  const MOST_PATIENCE_MS = 2500;
  const STEP_MS = 250;
  const GAPS_JUDGED = 6;
  // A device that takes this long over a frame does better with every second one.
  const DEAR_MS = 20;
  const running = () => document.querySelector('.frame[data-phase="running"] .broadcast')?.closest(".frame");

  // While frames are far apart each move is drawn out, so that the race doesn't stop and lurch.
  let last;
  let gaps = [];
  let patienceMs = 0;
  document.addEventListener("page:changed", () => {
    const frame = running();
    if (frame && frame.dataset.tick === last?.tick) return;
    gaps = frame && last ? [performance.now() - last.at, ...gaps].slice(0, GAPS_JUDGED) : [];
    last = frame && { tick: frame.dataset.tick, at: performance.now() };
    // One late frame is let pass, since longer moves put the picture behind its caption.
    const [, gapMs] = [...gaps].sort((a, b) => b - a);
    const isLate = gapMs > 0.9 * parseFloat(frame?.style.getPropertyValue("--lag"));
    const wanted = isLate ? Math.min(Math.ceil((gapMs * 1.4) / STEP_MS) * STEP_MS, MOST_PATIENCE_MS) : 0;
    // Each change restyles the page, so a small fall is ignored.
    if (wanted <= patienceMs && wanted >= patienceMs - STEP_MS) return;
    patienceMs = wanted;
    document.body.style.setProperty("--patience", `${wanted}ms`);
  });

  let began, hasRested;
  let costMs = 0;
  const isQuickPoll = (element) =>
    element?.id === `poll-${running()?.dataset.race}` && !/slow=/.test(element.getAttribute("hx-get"));
  document.addEventListener("htmx:beforeOnLoad", ({ target }) => (began = isQuickPoll(target) && performance.now()));
  document.addEventListener("htmx:afterSettle", () => {
    if (began) costMs += (performance.now() - began - costMs) / 3;
    began = null;
  });
  document.addEventListener("htmx:confirm", (event) => {
    if (!isQuickPoll(event.target)) return;
    hasRested = costMs > DEAR_MS && !hasRested;
    if (hasRested) event.preventDefault();
  });
})();
