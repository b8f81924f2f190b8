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

  document.addEventListener("page:changed", () => {
    const pulse = dataOf("pulse");
    const hasNewGuests = pulse.guests !== (dataOf("guest-list").guests ?? pulse.guests);
    if (Number(pulse.edition) > Number(dataOf("refresher").edition) || hasNewGuests) refreshSoon();
    document.querySelectorAll("[data-price]").forEach((price, index) => {
      const now = pulse[price.dataset.price]?.split("\n")[index];
      if (now && now !== price.textContent) price.textContent = now;
    });
  });
  document.addEventListener("finish", () => refreshSoon(1000));

  // A refresh keeps a half-made bet, so its total and price have to be asked for again.
  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (detail.target.id === "main" && document.querySelector("#bet .picks :checked")) htmx.trigger("#bet", "input");
  });
})();
