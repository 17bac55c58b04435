// Every legal action is a button. The mat is a short cut to them: tap a card, then its target.

import { changedSpots, sheetOf } from "../cards/mat.js";
import { send } from "./line.js";
import { noteThinking, pauseAt } from "./pausing.js";

const FEW = 3; // so many moves are listed without being asked for
const isNarrow = matchMedia("(max-width: 56rem)");

const all = (selector) => [...document.querySelectorAll(selector)];
const prompt = () => document.querySelector("form.table-choices");
const offers = () => all(".table-choices button[data-source]");
const spots = (names) => all("#table-mat [data-spot]").filter((spot) => names.includes(spot.dataset.spot));

const NOTHING = { source: "", target: "" };
let picked = NOTHING;
let isListed = false;
let isSending = false;
const fitsPick = ({ dataset }) => dataset.source === picked.source && (!picked.target || dataset.target === picked.target);

function mark(className, names) {
  for (const spot of all("#table-mat [data-spot]")) spot.classList.toggle(className, Boolean(spot.dataset.spot) && names.includes(spot.dataset.spot));
}

function highlight() {
  const open = isSending ? [] : offers();
  mark("can-act", open.map((offer) => offer.dataset.source));
  mark("is-picked", [picked.source]);
  mark("can-receive", open.filter(fitsPick).map((offer) => offer.dataset.target));
  lendFocus();
  showPickedCard();
  if (prompt()) showButtons(prompt());
}

// An empty place can be reached by the keyboard while a card may go there.
function lendFocus() {
  for (const place of all("#table-mat [data-lent-focus]")) for (const name of ["tabindex", "data-lent-focus"]) place.removeAttribute(name);
  for (const place of all("#table-mat :is(.can-act, .can-receive):not([tabindex], details)")) Object.assign(place, { tabIndex: 0 }).dataset.lentFocus = "";
}

// Its text is wanted just now, and the tap that would have shown it has picked it instead.
function showPickedCard() {
  const panel = document.getElementById("table-picked");
  const [card] = picked.source ? spots([picked.source]) : [];
  const sheet = card && sheetOf(card);
  panel?.replaceChildren(sheet ?? "");
  panel?.toggleAttribute("hidden", !sheet);
}

function showButtons(form) {
  const hasRoom = !isNarrow.matches || !form.querySelector(".table-answers [name]");
  const areFew = hasRoom && offers().length <= FEW;
  for (const offer of offers()) offer.hidden = picked.source ? !fitsPick(offer) : !(isListed || areFew);
  for (const answer of all(".table-choices .table-answers [name]")) answer.hidden = Boolean(picked.source);
  form.classList.toggle("has-pick", Boolean(picked.source));
  form.classList.toggle("is-listed", isListed && !picked.source);
  form.querySelector("[data-unpicks]")?.toggleAttribute("hidden", !picked.source);
  form.querySelector("[data-lists]")?.toggleAttribute("hidden", areFew || Boolean(picked.source));
  form.querySelector("[data-lists]")?.setAttribute("aria-expanded", isListed);
  form.ariaBusy = isSending ? "true" : null;
}

let usesKeys = false;
for (const type of ["keydown", "pointerdown"]) document.addEventListener(type, () => (usesKeys = type === "keydown"), true);

function pick(source, target = "") {
  picked = { source, target };
  highlight();
  if (usesKeys && source) offers().find(fitsPick)?.focus({ preventScroll: true });
}

function putBack() {
  const [card] = spots([picked.source]);
  pick("");
  if (usesKeys) card?.focus({ preventScroll: true });
}

function tap(clicked) {
  const target = clicked.closest(".can-receive");
  const source = clicked.closest(".can-act");
  if (target) {
    pick(picked.source, target.dataset.spot);
    const [offer, another] = offers().filter(fitsPick);
    if (!another) prompt().requestSubmit(offer);
  } else if (source) pick(source.dataset.spot === picked.source ? "" : source.dataset.spot);
  else if (picked.source) pick("");
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-unpicks]")) putBack();
  else if (target.closest("[data-lists]")) (isListed = !isListed), highlight();
  else if (target.closest("#table-mat")) tap(target);
});

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && picked.source) putBack();
  if (event.repeat && !event.target.matches("input") && ["Enter", " ", "p"].includes(event.key)) swallow(event); // or it would answer the next question too
}, true);

// The second half of a double click may land on a button that nobody has read yet.
document.addEventListener("click", (event) => event.detail > 1 && event.target.closest(".table-choices [name]") && swallow(event), true);

let asked = { id: undefined, at: 0, timer: 0 };

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form !== prompt()) return;
  event.preventDefault();
  if (isSending) return;
  if (!("lone" in form.dataset)) noteThinking(form, performance.now() - asked.at);
  const body = new URLSearchParams(new FormData(form, event.submitter));
  isSending = true;
  pick("");
  await send(form.getAttribute("action"), body, { mayRepeat: true });
  isSending = false;
  highlight();
}, true);

function takeUpPrompt() {
  const form = prompt();
  if (form?.id !== asked.id) {
    clearTimeout(asked.timer);
    asked = { id: form?.id, at: performance.now() };
    picked = NOTHING;
    isListed = false;
    if (form && "lone" in form.dataset) asked.timer = setTimeout(answerAlone, pauseAt(form));
    if (usesKeys && document.activeElement === document.body) form?.focus({ preventScroll: true });
  }
  highlight();
}

function answerAlone() {
  if (isSending) asked.timer = setTimeout(answerAlone, 200); // an earlier answer is still on its way
  else prompt().requestSubmit(prompt().querySelector("[name=action]"));
}

// What has moved flashes, so that the eye finds it.
let lastMat = document.getElementById("table-mat")?.cloneNode(true);
document.addEventListener("table:changing", ({ detail: news }) => {
  const mat = news.getElementById("table-mat");
  if (!mat) return;
  const changed = changedSpots(lastMat, mat);
  lastMat = mat.cloneNode(true);
  for (const spot of changed) spot.classList.add("just-changed");
});

isNarrow.addEventListener("change", highlight);
document.addEventListener("table:changed", takeUpPrompt);
takeUpPrompt();
