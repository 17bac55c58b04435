// Stepping through a game without leaving the page. The address always names the moment that is shown.

import { warn } from "../ui/page.js";
import { Frames } from "./frames.js";

const TRY_AGAIN_AFTER = 1500;

const replay = document.getElementById("replay");
const part = (name) => replay.querySelector(`.replay-${name}`);
const stepOf = (element) => Number(element.dataset.step);

const frames = new Frames(replay.dataset.frames);
const stops = replay.dataset.stops.split(",").map(Number);
const last = stops.at(-1);
const passages = [...part("log").children];
const turnMenu = replay.querySelector("select[name=turn]");
const turnOptions = [...(turnMenu?.options ?? [])];
const turns = turnOptions.map(stepOf).filter((step) => step <= last);
let at = Number(replay.dataset.at);

const before = (steps) => steps.findLast((step) => step < at) ?? 0;
const after = (steps) => steps.find((step) => step > at) ?? last;
const moves = {
  start: () => 0,
  turnBack: () => before(turns),
  back: () => before(stops),
  forward: () => after(stops),
  turnForward: () => after(turns),
  end: () => last,
};

// A step stays wanted until it is shown or another is taken, however long the site takes to answer.
async function show(moment) {
  const wanted = (at = Math.min(moment, last));
  part("slider").value = at;
  let frame;
  while (wanted === at && !(frame = await frames.get(wanted))) {
    if (wanted === at) warn("The site has not sent that moment yet. Trying again…", false);
    await new Promise((resolve) => setTimeout(resolve, TRY_AGAIN_AFTER));
  }
  if (wanted !== at) return;
  warn("", false);
  part("table").innerHTML = frame.table;
  part("choice").textContent = frame.choice;
  replay.dataset.at = at;
  follow();
}

// Bring all but the table into line with the moment.
function follow() {
  replay.querySelector("output").value = at;
  turnOptions.findLast((option) => stepOf(option) <= at).selected = true;
  for (const field of document.querySelectorAll("input[name=at]")) field.value = at;
  for (const link of replay.querySelectorAll("[data-move]")) link.href = addressOf(moves[link.dataset.move]());
  const shared = document.getElementById("moment-link");
  shared.value = `${new URL(shared.value).origin}${location.pathname}?at=${at}`; // its origin is one that others can reach
  followInTheLog();
  fetchAhead();
  clearTimeout(renaming); // browsers refuse a page that changes its address too often
  renaming = setTimeout(() => history.replaceState(null, "", addressOf(at)), 150);
}
let renaming;

function addressOf(moment) {
  const address = new URL(location.href);
  address.searchParams.delete("turn");
  address.searchParams.set("at", moment);
  return address.href;
}

function followInTheLog() {
  for (const passage of passages) {
    passage.classList.toggle("is-now", stepOf(passage) === at);
    passage.classList.toggle("is-to-come", stepOf(passage) > at);
  }
  const now = passages.filter((passage) => stepOf(passage) === at);
  const lines = now.flatMap((each) => (each.matches("div") ? [...each.querySelectorAll("li > span")] : [each]));
  part("now").textContent = lines.map((line) => line.textContent.replace(/\.?$/, ".")).join(" ");
  const latest = passages.findLast((passage) => stepOf(passage) <= at);
  part("log").scrollTop = latest.offsetTop + latest.offsetHeight - part("log").clientHeight * 0.7;
}

// One request at a time, so that a held key leaves the server free for the moment that is wanted now.
let isFetching = false;
async function fetchAhead() {
  const [ahead, behind] = [stops.filter((step) => step > at), stops.filter((step) => step < at).reverse()];
  const near = [ahead[0], behind[0], after(turns), before(turns), at, ...ahead.slice(1, 12), ...behind.slice(1, 5)];
  const lacking = (moments) => moments.filter((step) => step !== undefined && frames.lacks(step));
  if (isFetching || !lacking(near).length) return;
  isFetching = true;
  const fetched = await frames.fetch(lacking([...near, ...ahead.slice(12, 24)]).slice(0, 8));
  isFetching = false;
  if (Object.keys(fetched).length) fetchAhead();
}

let playing;
const isPlaying = () => part("play").ariaPressed === "true";
function pause() {
  clearTimeout(playing);
  part("play").ariaPressed = "false";
}

async function play() {
  part("play").ariaPressed = "true";
  await show(at === last ? 0 : after(stops));
  clearTimeout(playing);
  if (at === last) pause();
  else if (isPlaying()) playing = setTimeout(play, Number(part("pace").value));
}

function go(moment) {
  pause();
  show(moment);
}

function markRewinds() {
  for (const rewind of document.querySelectorAll("[data-rewound-to]")) {
    const mark = Object.assign(document.createElement("a"), { className: "replay-rewind", href: `#${rewind.id}` });
    mark.textContent = "A judge took the game back to here";
    mark.dataset.step = rewind.dataset.rewoundTo;
    const place = passages.findLastIndex((passage) => stepOf(passage) <= stepOf(mark));
    passages[place].after(mark);
    passages.splice(place + 1, 0, mark);
  }
}

function listen() {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-move], [data-goes-to]");
    const passage = !event.target.closest("a") && event.target.closest(".replay-log > *");
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link) {
      event.preventDefault();
      go(link.dataset.move ? moves[link.dataset.move]() : Number(link.dataset.goesTo));
      if (link.dataset.goesTo) replay.scrollIntoView();
    } else if (passage) go(stepOf(passage));
  });
  part("play").addEventListener("click", () => (isPlaying() ? pause() : play()));
  turnMenu.form.addEventListener("submit", (event) => {
    event.preventDefault();
    go(stepOf(turnMenu.selectedOptions[0]));
  });
  let dragging;
  part("slider").addEventListener("input", ({ target }) => {
    const moment = target.valueAsNumber;
    clearTimeout(dragging);
    dragging = setTimeout(() => go(moment), frames.lacks(moment) ? 120 : 0);
  });
}

if (part("table")) {
  markRewinds();
  listen();
  follow();
}
