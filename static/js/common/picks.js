// Tapping horses into their places.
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
    const places = PLACES.slice(0, button.form.querySelector("[data-places]:is(:checked, fieldset)").dataset.places);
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
})();
