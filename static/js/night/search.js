// Finding a horse on the slip of a large field, by its name or its number.
(() => {
  "use strict";
  const plain = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");
  const box = () => document.getElementById("horse-search");

  function matches(row, sought) {
    if (/^\d+$/.test(sought)) return row.querySelector(".cloth").textContent.startsWith(sought);
    return plain((row.querySelector("button") ?? row).textContent).includes(sought);
  }

  // A horse that has been picked stays in sight.
  function filter() {
    if (!box()) return;
    const sought = plain(box().value.replace(/^\s*(no\.?|#)\s*(?=\d)/i, ""));
    const rows = [...document.querySelectorAll("#bet .picks > :is(.pick, .choice)")];
    const found = rows.filter((row) => matches(row, sought));
    for (const row of rows) row.hidden = !found.includes(row) && !row.querySelector(":checked");
    document.getElementById("horses-found").textContent = found.length
      ? ""
      : "No horse that is running has that name or number.";
    return found;
  }

  document.addEventListener("input", ({ target }) => {
    // A bet on several horses needs the box again for the next.
    if (box() && target.checked && target.matches(".pick input, .picks [type=checkbox]")) box().value = "";
    filter();
  });
  document.addEventListener("page:changed", filter);
  document.addEventListener("focusin", ({ target }) => target === box() && target.scrollIntoView({ block: "start" }));
  // Enter would otherwise send a bet that is half made.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target !== box()) return;
    event.preventDefault();
    const [row, other] = filter();
    if (row && !other) (row.querySelector("button") ?? row).click();
    box().blur();
  });
})();
