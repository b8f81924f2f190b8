// A list's file goes with its preview, which then carries what was in it. A press can't carry a file.
(() => {
  "use strict";
  const on = (type, handler) => document.addEventListener(type, handler);
  const filesIn = (form) => form?.querySelectorAll("[type=file]") ?? [];

  on("input", ({ target }) => {
    if (!target.files?.length) return;
    // The server can refuse a file that is far too large only with a bare page, so the field does first.
    if (target.files[0].size > target.dataset.mostBytes) {
      target.setCustomValidity(`${target.files[0].name}: ${target.dataset.tooLarge}`);
      target.value = "";
      target.reportValidity();
      target.addEventListener("blur", () => target.value || target.setCustomValidity(""), { once: true });
    } else {
      const waits = target.form.querySelector("#preview");
      target.setCustomValidity(waits ? "This file hasn't been read yet. Wait a moment, or choose it again." : "");
    }
  });

  on("htmx:afterSwap", ({ detail: { requestConfig } }) => {
    if (requestConfig.elt.id !== "preview") return;
    for (const field of filesIn(requestConfig.elt.closest("form"))) {
      if (!field.value || requestConfig.formData.get(field.name) !== field.files[0]) continue;
      field.value = "";
      field.setCustomValidity("");
    }
  });

  // A preview that got no answer shows an older list, so it says so and asks again.
  on("htmx:afterRequest", ({ detail: { elt, xhr, isAnswer } }) => {
    if (elt.id !== "preview" || isAnswer) return;
    elt.toggleAttribute("data-behind", true);
    if (xhr.status < 400 || xhr.status > 500 || xhr.status === 429)
      setTimeout(() => htmx.trigger(elt, "refresh"), 2000);
  });

  // Enter ends a correction, and mustn't store the list.
  on("keydown", (event) => event.key === "Enter" && event.target.matches("#preview input") && event.preventDefault());
})();
