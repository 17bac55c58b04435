// Keeps what is happening in sight: the log's last line and, on a phone, the hand, a distant battle and the partner's words.

const NEAR = 40;
const HEARD_FOR = 10_000;

// A list follows its last line, unless the reader has scrolled back.
const lists = [...document.querySelectorAll("[data-follows]")];
const readBack = new Set();
function follow() {
  for (const list of lists) if (!readBack.has(list)) list.scrollTop = list.scrollHeight;
}
for (const list of lists) {
  let wasAt = 0;
  list.addEventListener("scroll", () => {
    if (list.scrollHeight - list.scrollTop - list.clientHeight < NEAR) readBack.delete(list);
    else if (list.scrollTop < wasAt) readBack.add(list);
    wasAt = list.scrollTop;
  });
  new ResizeObserver(follow).observe(list);
}

// The player's hand rests on the dock, and stays there when the mat grows.
const mat = document.getElementById("table-mat");
const overhang = () => mat.getBoundingClientRect().bottom + parseFloat(getComputedStyle(mat).scrollMarginBottom) - innerHeight;
let isDocked = true;
document.addEventListener("table:changing", () => (isDocked = mat && overhang() < NEAR));
history.scrollRestoration = "manual";

// A Tag Fight's other table is a screen away, so its sums are repeated at the top of this one.
const afar = document.getElementById("table-afar");
function showDistantBattle() {
  const distant = [...mat.querySelectorAll(".mat-clash")].filter((clash) => clash.getBoundingClientRect().bottom < 0);
  afar.replaceChildren(...distant.map((clash) => clash.cloneNode(true)));
  afar.hidden = !distant.length;
}
if (mat) addEventListener("scroll", showDistantBattle, { passive: true });

const heard = document.getElementById("table-heard");
const partnersLines = () => document.querySelectorAll("#table-chat p[data-partners]");
let linesHeard = partnersLines().length;
let fading;
function showWhatWasSaid() {
  const lines = partnersLines();
  if (lines.length > linesHeard) {
    heard.replaceChildren(...lines[lines.length - 1].cloneNode(true).childNodes);
    heard.hidden = false;
    clearTimeout(fading);
    fading = setTimeout(() => (heard.hidden = true), HEARD_FOR);
  }
  linesHeard = lines.length;
}

function takeUpNews() {
  if (!mat) return;
  follow();
  if (isDocked && overhang() > 0) scrollBy(0, overhang());
  showDistantBattle();
  showWhatWasSaid();
}
document.addEventListener("table:changed", takeUpNews);

// A phone has been turned. Its height alone also changes whenever the browser's bars slide away.
let width = innerWidth;
addEventListener("resize", () => {
  if (width === innerWidth) return;
  [width, isDocked] = [innerWidth, true];
  takeUpNews();
});
takeUpNews();
