// The desk's times, in the reader's own zone, and the chips that a half-typed sum would buy.
(() => {
  "use strict";
  const local = new Intl.DateTimeFormat([], { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

  function tellTimes() {
    for (const time of document.querySelectorAll("time")) time.textContent = local.format(new Date(time.dateTime));
  }
  tellTimes();

  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (detail.target.id !== "main") return;
    tellTimes();
    // A refresh keeps what was typed, but not its quote.
    if (document.querySelector("#sell-amount:not([aria-invalid])")?.value) htmx.trigger("#sell-quote", "refresh");
  });

  // The list has already followed the typing, and a new page would lose a half-added guest.
  document.addEventListener("submit", (event) => {
    if (event.target.id !== "search") return;
    event.preventDefault();
    htmx.trigger("#find", "refresh");
  });
})();
