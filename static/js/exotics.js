// Tapping horses into their places, and recalling earlier commands.
(() => {
  "use strict";
  const PLACES = ["first", "second", "third"];

  function choose(radio, checked) {
    radio.checked = checked;
    radio.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // A horse goes into the first free place, and comes out again on a second tap.
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-horse]");
    if (!button) return;
    const places = PLACES.slice(0, button.form.querySelector("[name=kind]:checked").dataset.places);
    const row = button.parentElement;
    const taken = places.find((place) => row.querySelector(`[name=${place}]`).checked);
    const place = taken ?? places.find((place) => !button.form.elements[place].value) ?? places.at(-1);
    choose(row.querySelector(`[name=${place}]`), !taken);
  });

  document.addEventListener("input", ({ target }) => {
    if (!PLACES.includes(target.name) || !target.checked) return;
    for (const other of target.closest(".pick").querySelectorAll(":checked")) {
      if (other !== target) choose(other, false);
    }
  });

  let back = 0;
  let draft = "";
  document.addEventListener("keydown", (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const input = event.target;
    if (input.id !== "line-command" || !step) return;
    event.preventDefault();
    if (!back) draft = input.value;
    const earlier = [...document.querySelectorAll("#log .typed")].map((line) => line.textContent);
    back = Math.max(0, Math.min(back + step, earlier.length));
    input.value = back ? earlier.at(-back) : draft;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig.verb !== "post") return;
    back = 0;
    document.getElementById("log")?.scrollTo(0, 0);
  });
})();
