// Redraws the silks as they are chosen.
(() => {
  "use strict";
  const redraw = (fields) => {
    const [colour, trim, pattern] = [...fields.querySelectorAll("select")].map((select) => select.value);
    for (const drawing of fields.querySelectorAll("svg")) {
      if (drawing.matches(`.jacket-${colour}.trim-${trim}.in-${pattern}`)) continue;
      const others = [...drawing.classList].filter((name) => !/^(jacket|trim|in)-/.test(name));
      drawing.setAttribute("class", [...others, `jacket-${colour}`, `trim-${trim}`, `in-${pattern}`].join(" "));
      drawing.querySelector('use[href^="#in-"]').setAttribute("href", `#in-${pattern}`);
    }
  };
  document.addEventListener("change", ({ target }) => {
    const fields = target.closest(".silks-fields");
    if (fields) redraw(fields);
  });
  // A morph keeps what was chosen and puts the drawing back, and a browser's Back does the same.
  const redrawAll = () => document.querySelectorAll(".silks-fields").forEach(redraw);
  document.addEventListener("page:changed", redrawAll);
  addEventListener("pageshow", redrawAll);
})();
