// Long names on the big screen shrink until they fit their boxes.
(() => {
  "use strict";
  const SMALLEST = 0.25;
  const HALVINGS = 6;

  function shrink(contents) {
    const fitsAt = (size) => {
      contents.style.fontSize = `${size}em`;
      return contents.offsetHeight <= contents.parentElement.clientHeight && contents.scrollWidth <= contents.clientWidth;
    };
    if (fitsAt(1)) return;
    let [small, large] = [SMALLEST, 1];
    for (let step = 0; step < HALVINGS; step++) {
      const size = (small + large) / 2;
      if (fitsAt(size)) small = size;
      else large = size;
    }
    fitsAt(small);
  }

  // A morph takes the size off whatever it touches, so the rest needn't be measured again.
  function fit(which) {
    document.querySelectorAll(`.fit > ${which}`).forEach(shrink);
    // An arrival is shown whole, or makes way for the newer ones.
    for (const name of document.querySelectorAll(".arrivals li")) {
      name.style.visibility = name.offsetTop + name.offsetHeight > name.parentElement.clientHeight ? "hidden" : "";
    }
  }

  document.addEventListener("page:changed", () => fit(":not([style])"));
  addEventListener("resize", () => fit("*"));
  document.fonts.ready.then(() => fit("*"));
  document.fonts.addEventListener("loadingdone", () => fit("*"));
  fit("*");
})();
