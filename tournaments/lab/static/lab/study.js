// A study under way is redrawn every second.

const table = () => document.getElementById("every-matchup");
let scrolled = 0;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 404) location.reload(); // it was removed elsewhere, or is no longer ours
  scrolled = table()?.scrollLeft ?? 0;
});
document.addEventListener("htmx:afterSwap", () => table()?.scrollTo({ left: scrolled }));
