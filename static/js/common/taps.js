// A tap acts only on the button that it was aimed at.
(() => {
  "use strict";
  const REACTION_MS = 500;
  const buttons = () => [...document.querySelectorAll("form[method=post] button:not([type=button])")];
  const placeOf = (button) => ({ form: button.form.id, box: button.getBoundingClientRect() });
  const isWithin = (middle, from, to) => from <= middle && middle <= to;
  const isWhereItWas = (now, was) =>
    now.form === was?.form &&
    isWithin(now.box.top + now.box.height / 2, was.box.top, was.box.bottom) &&
    isWithin(now.box.left + now.box.width / 2, was.box.left, was.box.right);

  // A finger that was already on its way can't have meant a button that has only just got there.
  let before;
  const timers = new Map();
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id === "main") before = buttons().map(placeOf);
  });
  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (detail.target.id !== "main") return;
    // Nor can it be the answer to a question that has only just been put.
    const asked = detail.xhr.status === 409 && detail.requestConfig.formData.get("form");
    for (const button of buttons()) {
      const now = placeOf(button);
      if (now.form === asked || !before.some((was) => isWhereItWas(now, was))) deafen(button);
      button.toggleAttribute("data-arriving", timers.has(button));
    }
  });
  function deafen(button) {
    clearTimeout(timers.get(button));
    timers.set(
      button,
      setTimeout(() => timers.delete(button) && button.removeAttribute("data-arriving"), REACTION_MS),
    );
  }

  // After a quick reply, the second half of a double click would land on a fresh form.
  document.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("button");
      if (event.detail > 1 && button?.type === "submit" && button.form?.elements.token) event.preventDefault();
    },
    true,
  );
})();
