// These pages may be the answer to a form, which Back and Reload would offer to send again.
if (document.querySelector("#computer, .between-runs")) history.replaceState(null, "", "/manage");
