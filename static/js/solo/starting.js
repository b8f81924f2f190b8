// The buttons that start a solo race, or refund its slip.
(() => {
  "use strict";
  // With scripts, each sends its own form, and gets a copy of the seed.
  document.getElementById("enter")?.remove();
  for (const control of document.querySelectorAll("[data-lent]")) {
    for (const name of ["form", "formaction"]) control.removeAttribute(name);
    if (control.dataset.form) control.setAttribute("form", control.dataset.form);
  }

  // Race may be pressed before the page shows its own last bets, which are no news to the player.
  let waiting = [];
  document.addEventListener("press:waiting", ({ detail }) => (waiting = detail));
  document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
    const ahead = waiting.filter((press) => press.form !== elt.id);
    if (!ahead.length || !formData.has("slip")) return;
    formData.set("slip", `${formData.get("slip")}+${ahead.filter((press) => press.isBet || press.isLine).length}`);
  });
})();
