// Calls a player who may be looking elsewhere: by the tab's title, and by a chime and a buzz unless they are switched off.

const AWAY_AFTER = 5000; // a quicker reply finds the player still watching
const TUNES = { move: [660, 880], hurry: [880, 880, 880], end: [523, 659, 784] };
const NOTE = 0.12; // seconds

const isOn = () => localStorage.getItem("sound") !== "off";
let audio;

function chime(tune) {
  if (!isOn() || !navigator.userActivation?.hasBeenActive) return; // browsers allow neither before the first tap
  navigator.vibrate?.(80);
  audio ??= new AudioContext();
  audio.resume();
  TUNES[tune].forEach((frequency, at) => {
    const start = audio.currentTime + at * NOTE;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE);
  });
}

const showSwitch = () => document.querySelector("[data-sounds]")?.setAttribute("aria-pressed", isOn());
document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-sounds]")) return;
  localStorage.setItem("sound", isOn() ? "off" : "on");
  showSwitch();
  chime("move");
});

const title = document.title;
const look = () => ({
  isAsked: Boolean(document.querySelector(".table-choices:not([data-lone])")),
  isOver: Boolean(document.querySelector(".table-verdict")),
});
let last = look();
let answeredAt = -Infinity;

function takeUpNews() {
  const now = look();
  if (last.isAsked && !now.isAsked) answeredAt = performance.now();
  const mayBeAway = document.hidden || performance.now() - answeredAt > AWAY_AFTER;
  if (now.isOver && !last.isOver) chime("end");
  else if (now.isAsked && !last.isAsked && mayBeAway) chime("move");
  document.title = now.isAsked ? `Your move · ${title}` : title;
  showSwitch();
  last = now;
}
document.addEventListener("table:changed", takeUpNews);
takeUpNews();

let isWarned = false;
setInterval(() => {
  if (!document.querySelector(".table-clock.is-low")) isWarned = false;
  else if (!isWarned && last.isAsked && document.querySelector(".table-clock.is-low.is-ticking")) {
    isWarned = true;
    chime("hurry");
  }
}, 1000);
