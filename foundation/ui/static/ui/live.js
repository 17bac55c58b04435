// The part of a page that keeps itself up to date, and clocks that count down by the server's time.

const isLive = (event) => event.detail.elt.id === "live";

// A page that is out of sight asks nothing, and one that is being worked in is not replaced.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isLive(event)) return;
  if (document.hidden || event.detail.elt.querySelector("details[open], :is(input, select):focus")) event.preventDefault();
});
document.addEventListener("visibilitychange", () => document.body.dispatchEvent(new Event("refresh")));

let skew = 0;
function setWatch() {
  const live = document.getElementById("live");
  if (live?.dataset.now) skew = new Date(live.dataset.now) - Date.now();
  delete live?.dataset.now;
  tick();
}

function tick() {
  for (const clock of document.querySelectorAll("time.clock[datetime]")) {
    const left = Math.ceil((new Date(clock.dateTime) - Date.now() - skew) / 1000);
    const shown = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time";
    if (clock.textContent !== shown) clock.textContent = shown;
    clock.classList.toggle("over", left <= 0);
  }
}

document.addEventListener("htmx:afterSwap", setWatch);
setWatch();
setInterval(tick, 250);
