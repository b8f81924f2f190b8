// The stake's chips, the bet's name and what it would win, and the player's seed.
(() => {
  "use strict";

  // Only for the chips and the preview: the server has the last word on what a stake means.
  const dollarsIn = (input) => {
    const text = input.value.replace(/[$\s]|,(?=\d{3})|[.,]00?\s*$/g, "");
    return /^\d{1,10}$/.test(text) ? Number(text) : NaN;
  };
  const terms = (form) => form.querySelector("[data-cost]:checked")?.dataset;
  const stakeOf = (form) =>
    form.elements.stake.value.trim() || !form.elements.stake.placeholder
      ? dollarsIn(form.elements.stake)
      : terms(form)?.cost / 100;

  const money = (cents) => `$${(cents / 100).toLocaleString("en-US", { minimumFractionDigits: cents % 100 ? 2 : 0 })}`;

  window.stakes = { dollarsIn, money }; // for the Handicap's own preview

  function preview() {
    for (const output of document.querySelectorAll("[data-preview]")) {
      const { form } = output;
      const { cost, prize, name, places = 0 } = terms(form) ?? {};
      const cents = stakeOf(form) * 100;
      output.value = cents && cost ? money(Math.floor((cents * prize) / cost)) : "–";
      const picks = ["first", "second", "third"].slice(0, places).map((place) => form.elements[place].value || "?");
      const words = { name, picks: picks.join("-"), stake: Number.isNaN(cents) ? "$?" : money(cents) };
      const label = form.querySelector("[data-names]");
      if (!label) continue;
      label.textContent = label.dataset.names.replace(/{(\w+)}/g, (_, key) => words[key]);
      label.closest("button").dataset.words = label.textContent;
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".chip")) return;
    const input = target.form.elements.stake;
    const tickets = target.form.querySelector("[data-tickets]")?.dataset.tickets ?? 1; // in a box
    const most = Math.floor(target.parentElement.dataset.most / tickets);
    const now = stakeOf(target.form) || 1;
    const wanted = { half: Math.floor(now / 2), double: now * 2, all: most }[target.value] ?? target.value;
    input.value = Math.max(1, Math.min(wanted, most));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // A seed must be chosen after the commitment is seen, so each race gets a new one.
  let seededFor;
  function seed() {
    const commitment = document.getElementById("commitment")?.textContent;
    const input = document.querySelector(".seed");
    if (!input || commitment === seededFor) return;
    if (seededFor || !input.value) {
      const bytes = crypto.getRandomValues(new Uint8Array(12));
      input.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    }
    seededFor = commitment;
  }
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const input = document.querySelector(".seed");
    if (input && detail.formData.has("client_seed")) detail.formData.set("client_seed", input.value);
  });

  document.addEventListener("input", preview);
  for (const update of [seed, preview]) {
    document.addEventListener("page:changed", update);
    update();
  }
})();
