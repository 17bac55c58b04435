// The part of a page that keeps itself up to date, and clocks that count down by the server's time.

const live = () => document.getElementById("live");
const isLive = (event) => event.detail.elt.id === "live";

// Buttons must not move under somebody's hand, nor a field go while it is typed in.
let touchedAt = -Infinity;
for (const type of ["pointermove", "pointerdown"]) {
  document.addEventListener(type, (event) => live()?.contains(event.target) && (touchedAt = event.timeStamp));
}
const isInUse = () => performance.now() - touchedAt < 1000 || live().querySelector("input:focus");

let opened = [];
document.addEventListener("htmx:beforeRequest", (event) => isLive(event) && document.hidden && event.preventDefault());
document.addEventListener("htmx:beforeSwap", (event) => {
  if (!isLive(event)) return;
  if (isInUse()) event.detail.shouldSwap = false;
  opened = [...live().querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
});
document.addEventListener("htmx:afterSwap", (event) => {
  if (!isLive(event)) return;
  for (const summary of live().querySelectorAll("summary")) summary.parentElement.open ||= opened.includes(summary.textContent);
  setWatch();
});
document.addEventListener("visibilitychange", () => document.body.dispatchEvent(new Event("refresh")));

let skew = 0;
function setWatch() {
  if (live()) skew = new Date(live().dataset.now) - Date.now();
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

setWatch();
setInterval(tick, 250);
