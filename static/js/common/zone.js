// Tells the server which time zone this browser is in. The server writes every time and date.
(() => {
  "use strict";
  // True if the server didn't know. With cookies blocked it never will, so that is no news.
  function tell() {
    const cookie = `horses_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
    const isSet = () => document.cookie.split("; ").includes(cookie);
    const wasSet = isSet();
    // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is too new, and needs https.
    document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
    return !wasSet && isSet();
  }

  // A <time> ends in the offset that the server took for this browser's.
  function isElsewhere({ dateTime }) {
    const [, sign, hours, minutes] = /([-+])(\d\d):(\d\d)$/.exec(dateTime) ?? [];
    return (sign + 1) * (hours * 60 + Number(minutes)) !== -new Date(dateTime).getTimezoneOffset();
  }
  const isWrong = () => [...document.querySelectorAll("time")].some(isElsewhere);

  // A page that can't refresh itself is reloaded, but only before anything is typed on it.
  if (tell() && isWrong() && !document.getElementById("refresher")) location.reload();
  // A traveller's tab may have been open all the way.
  for (const type of ["DOMContentLoaded", "visibilitychange"]) {
    document.addEventListener(type, () => {
      if (document.hidden) return;
      tell();
      if (isWrong()) document.dispatchEvent(new Event("page:stale"));
    });
  }
})();
