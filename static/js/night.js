// Keeps a night's page in step with the room, from the public pulse that it polls.
(() => {
  "use strict";
  const dataOf = (id) => document.getElementById(id)?.dataset ?? {};

  // Phones wait a random while, so that a full room doesn't ask in the same instant.
  let waiting;
  function refreshSoon(afterMs = 0) {
    waiting ??= setTimeout(() => {
      waiting = null;
      document.dispatchEvent(new Event("page:stale"));
    }, afterMs + Math.random() * dataOf("pulse").spread);
  }

  const hasPick = () => document.querySelector("#bet .picks :checked");
  const quoteAgain = () => hasPick() && htmx.trigger("#bet", "input");
  let [total, moment] = [dataOf("pulse").total, dataOf("stage").moment];

  document.addEventListener("page:changed", () => {
    const pulse = dataOf("pulse");
    const hasNewGuests = pulse.guests !== (dataOf("guest-list").guests ?? pulse.guests);
    if (Number(pulse.edition) > Number(dataOf("refresher").edition) || hasNewGuests) refreshSoon();

    // The slip has inputs, so it isn't polled. What is live in it is copied from the pulse.
    const show = (element, text) => element && element.textContent !== text && (element.textContent = text);
    document.querySelectorAll("[data-price]").forEach((price, index) => {
      show(price, pulse[price.dataset.price]?.split("\n")[index] ?? price.textContent);
    });
    show(document.getElementById("closing"), document.querySelector(".status span:has(b)")?.textContent ?? "");
    if (pulse.total !== total) quoteAgain();
    total = pulse.total;

    // A phone that was scrolled down the card would miss that the night has moved on.
    if (dataOf("stage").moment !== moment) scrollTo(0, 0);
    moment = dataOf("stage").moment;
  });
  document.addEventListener("finish", () => refreshSoon(1000));
  // A refresh keeps a half-made bet, but not its quote.
  document.addEventListener("htmx:afterSettle", ({ detail }) => detail.target.id === "main" && quoteAgain());

  // In a busy room a bet can overtake its own quote, which would then hide "Bet placed".
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.matches("#quote:has(.placed)") && !hasPick()) detail.shouldSwap = false;
  });

  // The host's laptop may be on the TV.
  let folding;
  document.addEventListener("toggle", ({ target }) => {
    if (!target.matches(".secret")) return;
    clearTimeout(folding);
    folding = setTimeout(() => (target.open = false), 20_000);
  }, true);
})();
