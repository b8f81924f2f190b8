// The chips that a half-typed sum would buy at the desk, and its search.
(() => {
  "use strict";
  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (detail.target.id !== "main") return;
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
