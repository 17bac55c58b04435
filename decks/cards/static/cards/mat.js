// Reading a play mat: a card's full text on hover, focus, tap or long press, and piles that close by themselves.

const MARGIN = 8;
const HOVER_DELAY = 250;
const LONG_PRESS = 450;

const lens = Object.assign(document.createElement("div"), { className: "mat-lens", hidden: true, role: "status" });
document.body.append(lens);
let shownFor = null;
let timer;

const cardAt = (event) => event.target.closest?.(".mat [data-card]");
const isInPlay = (card) => card.closest(".can-act, .can-receive"); // a tap on it belongs to the page

// A new element with the card's text and its present state, or null if the spot holds no known card.
export function sheetOf(card) {
  const sheets = [...(card?.closest(".mat")?.querySelectorAll("[data-sheet]") ?? [])];
  const sheet = sheets.find(({ dataset }) => dataset.sheet === card.dataset.card)?.cloneNode(true);
  if (!sheet) return null;
  const changes = [...card.querySelectorAll(".is-up, .is-down, .mat-notes, .mat-states")].map((each) => each.textContent.trim());
  const now = Object.assign(document.createElement("p"), { className: "mat-sheet-now", textContent: `Now: ${changes.join(" · ")}` });
  if (changes.length) sheet.firstElementChild.after(now);
  return sheet;
}

// The spots of one drawing that another drawing lacks, or shows otherwise.
export function changedSpots(before, after) {
  const spots = (mat) => [...mat.querySelectorAll("[data-spot]")].filter((spot) => !spot.closest(".mat-spread"));
  const look = (spot) => `${spot.dataset.spot} ${(spot.querySelector("summary") ?? spot).textContent}`;
  const earlier = new Set(spots(before).map(look));
  return spots(after).filter((spot) => !earlier.has(look(spot)));
}

function show(card, { isFleeting }) {
  const sheet = sheetOf(card);
  if (!sheet) return hide();
  shownFor = card;
  lens.replaceChildren(sheet);
  lens.classList.toggle("is-fleeting", isFleeting);
  lens.hidden = false;
  const { left, right, top, bottom } = card.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = lens;
  const within = (wanted, most) => `${Math.max(MARGIN, Math.min(wanted, most - MARGIN))}px`;
  const beside = [right + MARGIN, left - width - MARGIN].find((x) => x > MARGIN && x + width + MARGIN < innerWidth);
  const aboveOrBelow = top > height + 2 * MARGIN ? top - height - MARGIN : bottom + MARGIN;
  lens.style.left = within(beside ?? (left + right - width) / 2, innerWidth - width);
  lens.style.top = within(beside ? top : aboveOrBelow, innerHeight - height);
}

function hide() {
  clearTimeout(timer);
  shownFor = null;
  lens.hidden = true;
}

function closePiles(except) {
  for (const pile of document.querySelectorAll(".mat-pile[open]")) if (!pile.contains(except)) pile.open = false;
}

document.addEventListener("pointerover", (event) => {
  const card = cardAt(event);
  const isPinned = shownFor && !lens.matches(".is-fleeting");
  if (event.pointerType !== "mouse" || isPinned || (card && card === shownFor)) return;
  hide();
  if (card) timer = setTimeout(() => show(card, { isFleeting: true }), HOVER_DELAY);
});
document.addEventListener("focusin", (event) => {
  const card = cardAt(event);
  if (card?.matches(":focus-visible")) show(card, { isFleeting: true });
  else if (lens.matches(".is-fleeting")) hide();
});

let wasHeld = false;
document.addEventListener("pointerdown", (event) => {
  const card = cardAt(event);
  wasHeld = false;
  if (!card || event.pointerType === "mouse") return;
  timer = setTimeout(() => {
    wasHeld = true;
    show(card, { isFleeting: false });
  }, LONG_PRESS);
});
for (const release of ["pointerup", "pointercancel"]) document.addEventListener(release, () => clearTimeout(timer));
document.addEventListener("contextmenu", (event) => cardAt(event) && event.pointerType === "touch" && event.preventDefault());

// This hears a click before the page does, while the marks are still those that the player saw.
addEventListener("click", (event) => {
  if (lens.contains(event.target)) return;
  const card = cardAt(event);
  if (wasHeld && card) {
    wasHeld = false;
    return event.stopPropagation(); // reading a card must not play it
  }
  closePiles(event.target);
  const isRepeat = card === shownFor && !lens.matches(".is-fleeting");
  if (card && !isInPlay(card) && !isRepeat) show(card, { isFleeting: false });
  else hide();
}, true);

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    event.target.closest?.(".mat-pile[open]")?.querySelector("summary").focus();
    closePiles(null);
    hide();
  } else if (["Enter", " "].includes(event.key) && event.target.matches(".mat [data-spot]")) {
    event.preventDefault();
    event.target.click();
  }
});
document.addEventListener("scroll", hide, { passive: true });

// A page may redraw the mat under an open sheet.
new MutationObserver(() => {
  if (shownFor && !(shownFor.isConnected && shownFor.dataset.card === lens.firstElementChild.dataset.sheet)) hide();
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-card"] });
