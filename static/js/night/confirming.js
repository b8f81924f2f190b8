// A form's `told` field must stay true of what its reader saw, and its preview has their corrections.
// So once it has been typed in or refused, only its own reply may redraw it.
(() => {
  "use strict";
  const on = (type, handler) => document.addEventListener(type, handler, true);
  const held = new Set();
  const hold = (form) => form?.querySelector("[name=told], #preview") && held.add(form.id);
  on("input", ({ target }) => hold(target.form));
  on("form:kept", ({ target }) => hold(target));
  on("press:ended", ({ detail: press }) => press.isDone && held.delete(press.form));
  on("toggle", ({ target }) => target.open || target.querySelectorAll("form").forEach((form) => held.delete(form.id)));

  let answered;
  on(
    "htmx:beforeSwap",
    ({ detail }) => (answered = detail.requestConfig.verb === "post" && detail.requestConfig.formData.get("form")),
  );
  const { callbacks } = Idiomorph.defaults;
  const mayMorph = callbacks.beforeNodeMorphed;
  callbacks.beforeNodeMorphed = (shown, fresh) =>
    !(shown.localName === "form" && held.has(shown.id) && shown.id !== answered) && mayMorph(shown, fresh);
})();
