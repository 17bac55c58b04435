// Clocks run here between polls, from what the server last said was left.

let toldAt = performance.now();

function inWords(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return `${days} d ${hours} h`;
  if (hours) return `${hours} h ${minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function draw(face, { seconds, ticking }) {
  const isTicking = ticking !== undefined;
  const left = Math.max(0, Math.ceil(seconds - (isTicking ? (performance.now() - toldAt) / 1000 : 0)));
  if (face.textContent !== inWords(left)) face.textContent = inWords(left);
  face.classList.add("table-clock");
  face.classList.toggle("is-ticking", isTicking);
  face.classList.toggle("is-low", left < 60);
}

function tick() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    const seat = clock.dataset.clockOf;
    const faces = seat ? document.querySelectorAll(`[data-plate="${seat}"] .mat-plate-extra`) : [clock];
    for (const face of faces) draw(face, clock.dataset);
  }
}

document.addEventListener("table:changed", () => ((toldAt = performance.now()), tick()));
setInterval(tick, 250);
tick();
