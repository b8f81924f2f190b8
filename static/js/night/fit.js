// Long names on the big screen shrink until they fit their boxes.
(() => {
  "use strict";
  const SMALLEST = 0.25;
  const SMALLEST_WHOLE = 0.65;
  const HALVINGS = 6;

  const overflows = (contents) =>
    contents.offsetHeight > contents.parentElement.clientHeight || contents.scrollWidth > contents.clientWidth;

  function shrink(contents, smallest) {
    let [small, large] = [smallest, 1];
    for (let step = 0; step < HALVINGS; step++) {
      const size = (small + large) / 2;
      contents.style.fontSize = `${size}em`;
      if (overflows(contents)) large = size;
      else small = size;
    }
    contents.style.fontSize = `${small}em`;
  }

  // A word is broken only if keeping it whole would make it too small to read.
  function squeeze(contents) {
    shrink(contents, SMALLEST_WHOLE);
    if (!overflows(contents)) return;
    contents.classList.remove("whole-words");
    contents.style.fontSize = "1em";
    if (overflows(contents)) shrink(contents, SMALLEST);
  }

  // A morph takes the size off whatever it touches, so the rest needn't be measured again.
  function fit(which) {
    const unsized = document.querySelectorAll(`.fit > ${which}`);
    // All at once, so that the page is laid out only once if they all fit.
    for (const contents of unsized) {
      contents.style.fontSize = "1em";
      contents.classList.add("whole-words");
    }
    for (const contents of unsized) if (overflows(contents)) squeeze(contents);
    // An arrival is shown whole, or makes way for the newer ones.
    for (const name of document.querySelectorAll(".arrivals li")) {
      name.style.visibility = name.offsetTop + name.offsetHeight > name.parentElement.clientHeight ? "hidden" : "";
    }
  }

  // A deal's board comes four times a second, and few of its names are new.
  const { callbacks } = Idiomorph.defaults;
  const mayMorph = callbacks.beforeNodeMorphed;
  callbacks.beforeNodeMorphed = (shown, fresh) =>
    !(shown.matches?.(".dealing .fit") && shown.textContent === fresh.textContent) && mayMorph(shown, fresh);

  document.addEventListener("page:changed", () => fit(":not([style])"));
  addEventListener("resize", () => fit("*"));
  document.fonts.ready.then(() => fit("*"));
  document.fonts.addEventListener("loadingdone", () => fit("*"));
  fit("*");
})();
