// Every page works without this. It adds the keys, and shows when work is under way.

// The token has become a cookie, and should not stay in the address bar or the history.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

addEventListener("keydown", (event) => {
  const isTyping = event.target.closest?.("input, textarea, select");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!target) return;
  event.preventDefault();
  target.matches("input") ? target.focus() : target.click();
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  // A verdict in a long list returns to its place.
  if (form.closest(".fact")) sessionStorage.scrolled = scrollY;
});

addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
  if (sessionStorage.scrolled) scrollTo(0, Number(sessionStorage.scrolled));
  delete sessionStorage.scrolled;
});

async function watch(notice) {
  const { busy, outcome } = await (await fetch("/applying")).json();
  if (busy) return setTimeout(watch, 700, notice);
  notice.textContent = outcome;
  notice.classList.remove("busy");
}
const applying = document.getElementById("applying");
if (applying) watch(applying);
