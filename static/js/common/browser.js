// Fetches the fallbacks if this browser needs them. It is ES5, so that the oldest can run it.
(function (addresses) {
  if (window.CSS && CSS.supports("(width: 1cqw) and selector(:has(a))")) return;
  var link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = addresses.styles;
  link.onload = function () {
    document.head.appendChild(document.createElement("script")).src = addresses.script;
  };
  document.head.appendChild(link);
})(document.getElementById("browser").dataset);
