// Only for older browsers: measures the containers for fallback.css, and supplies Array's at().
(() => {
  "use strict";
  // Outermost first, since each one's size may follow from the last.
  const MEASURES = [
    ["--stage-height", ".stage", "clientHeight"],
    ["--frame-width", ".frame", "clientWidth"],
    ["--paddock-width", ".paddock", "clientWidth"],
    ["--board-height", "#board", "clientHeight"],
  ];

  // They are kept on the root, where no morph wipes them.
  function measure() {
    for (const [name, selector, side] of MEASURES) {
      const container = document.querySelector(selector);
      if (container) document.documentElement.style.setProperty(name, `${container[side]}px`);
    }
  }
  addEventListener("resize", measure);
  document.addEventListener("page:changed", measure);
  document.fonts.ready.then(measure);
  measure();

  if (![].at) {
    const value = function (index) {
      return this[index < 0 ? this.length + index : index];
    };
    Object.defineProperty(Array.prototype, "at", { value, writable: true, configurable: true });
  }
})();
