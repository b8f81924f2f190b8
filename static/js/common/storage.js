// `storage.local` and `storage.session`, for every other script. A chat app's own browser may have
// none, a private window may refuse, and either may be full: a value then lasts as long as the page.
(() => {
  "use strict";
  function lenient(name) {
    const unsaved = new Map();
    return {
      getItem(key) {
        try {
          return unsaved.get(key) ?? window[name].getItem(key);
        } catch {
          return null;
        }
      },
      setItem(key, text) {
        try {
          window[name].setItem(key, text);
          unsaved.delete(key);
        } catch {
          unsaved.set(key, text);
        }
      },
    };
  }
  window.storage = { local: lenient("localStorage"), session: lenient("sessionStorage") };
})();
