// The server can refuse a file that is far too large only with a bare page, so the field does first.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.mostBytes) return;
  target.setCustomValidity(target.files[0]?.size > target.dataset.mostBytes ? target.dataset.tooLarge : "");
  target.reportValidity();
});
