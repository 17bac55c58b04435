// The score pad. A tap shows at once, and reaches the site when it can.

import { Outbox, withStorage } from "./outbox.js";
import { Sheet } from "./sheet.js";

const pad = document.getElementById("pad");
const part = (name, within = pad) => within.querySelector(`.pad-${name}`);
const all = (selector) => [...pad.querySelectorAll(selector)];
const mayTap = Boolean(pad.dataset.taps);
const ONE_HIT = 2500;
const DOUBLE_TAP = { within: 600, pixels: 30 };

const outbox = new Outbox(pad, JSON.parse(pad.dataset.firstNews), { onChange: draw, onNote: note });
let sheet;

// Only what has changed is written, so that a screen reader hears news and nothing else.
const say = (element, text) => element.textContent !== String(text) && (element.textContent = text);

function draw() {
  sheet = new Sheet(outbox.news, outbox.unsent, outbox.skew);
  const isClosed = sheet.news.has_result || outbox.trouble === "gone";
  const isInPlay = !isClosed && !sheet.isOver;
  all(".pad-seat").forEach((seat) => drawSeat(seat, isInPlay));
  all(".pad-side").forEach(drawSide);
  for (const button of all(".pad-more [data-does]")) button.disabled = !isInPlay;
  for (const button of all("[data-does=undo]")) button.disabled = isClosed || !sheet.standing.length;
  for (const button of all("[data-does$=clock]")) button.disabled = isClosed || !mayTap || sheet.news.clock.is_the_rounds;
  say(part("game"), progress());
  say(part("status"), status());
  part("status").classList.toggle("is-troubled", Boolean(outbox.trouble));
  drawEnding(isInPlay && mayTap);
  drawNews();
  tick();
}

function drawSeat(seat, isInPlay) {
  const count = sheet.counts[seat.dataset.seat];
  say(seat.querySelector("output"), count);
  for (const button of seat.querySelectorAll("[data-by]")) {
    const next = count + Number(button.dataset.by);
    button.disabled = !isInPlay || next < 0 || next > sheet.news.scoring.most;
  }
}

function drawSide(side) {
  const { start, loses_at: limit } = sheet.news.scoring;
  const total = sheet.totals[side.dataset.side];
  const pip = (_, place) => Object.assign(document.createElement("i"), { className: place < total ? "is-on" : "" });
  part("pips", side).replaceChildren(...Array.from({ length: Math.max(start, limit, Math.min(total, 20)) }, pip));
  say(part("sum", side), sheet.news.names.length > 2 ? `${total} of ${limit} together` : "");
  side.classList.toggle("has-lost", sheet.hasLost[side.dataset.side]);
  part("games", side).textContent = "★".repeat(Math.min(sheet.score[side.dataset.side], 5));
}

function progress() {
  const near = Number(pad.querySelector(".near").dataset.side);
  const [score, most] = [sheet.score, sheet.news.terms.best_of];
  const stage = sheet.isOver || sheet.news.has_result ? "Final" : `Game ${sheet.game}`;
  const standing = score.some(Boolean) ? `${score[near]}–${score[1 - near]}` : "";
  return `${stage}\n${standing || (most ? `Best of ${most}` : "0–0")}`;
}

function status() {
  const waiting = outbox.unsent.length;
  if (outbox.trouble === "gone") return "This pad has been removed";
  if (outbox.trouble === "refused") return "Not saved yet: sign in again, or reload";
  if (outbox.trouble) return waiting ? `Offline: ${waiting} tap${waiting > 1 ? "s" : ""} kept` : "Offline";
  return !mayTap ? "Watching" : waiting ? "Saving…" : "Saved";
}

function drawEnding(mayEnd) {
  const [ending, lost] = [part("ending"), sheet.hasLost];
  const winner = lost.indexOf(false);
  const label = winner < 0 ? `Game ${sheet.game} is drawn` : `Game ${sheet.game} to ${sheet.news.sides[winner]}`;
  ending.hidden = !mayEnd || !lost.includes(true);
  Object.assign(ending.dataset, { does: winner < 0 ? "draw" : "win", side: winner });
  say(ending, label);
}

// The result's form waits below until it is due, and is never offered over taps that the site lacks.
const drawn = new Map();
function drawNews() {
  const { result, log, has_result: hasResult } = sheet.news;
  const isDue = hasResult || sheet.isOver || !sheet.timeLeft(Date.now()) || result.includes("notice");
  const isBehind = outbox.unsent.length > 0;
  const places = { result: isDue && !(isBehind && sheet.isOver) ? result : "", early: isDue ? "" : result, "log-place": log };
  for (const [name, html] of Object.entries(places)) {
    const withoutToken = html.replace(/name="csrfmiddlewaretoken" value="\w+"/, "").trim();
    if (!part(name) || drawn.get(name) === withoutToken) continue;
    drawn.set(name, withoutToken);
    part(name).innerHTML = html.trim();
    for (const time of all("time[data-local]")) time.textContent = new Date(time.dateTime).toLocaleTimeString("en-GB");
  }
  for (const button of all(".pad-report button")) button.disabled = isBehind;
}

function tick() {
  const [clock, left] = [part("clock"), Math.ceil(sheet.timeLeft(Date.now()) / 1000)];
  const face = clock.querySelector(".clock");
  say(face, left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time");
  face.classList.toggle("over", !left);
  const own = clock.disabled ? "Clock" : sheet.clock.ends ? "Pause" : "Start";
  say(clock.querySelector("small"), sheet.news.clock.is_the_rounds ? "Round clock" : own);
}

let noting;
function note(text) {
  Object.assign(part("note"), { textContent: text, hidden: false });
  clearTimeout(noting);
  noting = setTimeout(() => (part("note").hidden = true), 8000);
}

// The sum of the taps that make one hit, beside the count, for a moment.
const hits = new Map();
function showChange(seat, by) {
  const before = hits.get(seat) ?? { sum: 0 };
  clearTimeout(before.timer);
  const sum = before.sum + by;
  part("change", seat).textContent = sum ? `${sum > 0 ? "+" : "−"}${Math.abs(sum)}` : "";
  hits.set(seat, { sum, timer: setTimeout(() => forgetChange(seat), ONE_HIT) });
}
function forgetChange(seat) {
  clearTimeout(hits.get(seat)?.timer);
  hits.delete(seat);
  part("change", seat).textContent = "";
}

function turn(isTurned) {
  pad.classList.toggle("is-face-to-face", isTurned);
  pad.querySelector("[data-does=turn]").ariaPressed = String(isTurned);
  withStorage((storage) => storage.setItem("pad-face-to-face", isTurned ? "yes" : ""));
}

function act(button) {
  const tap = (kind, details) => outbox.add({ kind, game: sheet.game, ...details });
  const { does, side, by } = button.dataset;
  if (does === "count") {
    const seat = button.closest(".pad-seat");
    const was = sheet.counts[seat.dataset.seat];
    showChange(seat, Number(by));
    return tap("count", { seat: Number(seat.dataset.seat), was, now: was + Number(by) });
  }
  all(".pad-seat").forEach(forgetChange);
  if (does === "turn") turn(button.ariaPressed !== "true");
  else if (does === "undo") tap("undo", { undoes: sheet.standing.at(-1).key });
  else if (does === "clock") tap(sheet.clock.ends ? "pause-clock" : "start-clock");
  else tap(does, does === "win" ? { side: Number(side) } : {});
  if (!button.closest(".pad-table")) scrollTo({ top: 0 });
}

// What ends a game moves the buttons, so the second half of a double tap must not land on anything.
// It is told by time and place, since not every phone counts its taps in `detail`.
let endingTap;
const echoes = (first, second) =>
  second.timeStamp - first.timeStamp < DOUBLE_TAP.within && Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP.pixels;

pad.addEventListener("click", (event) => {
  const button = event.target.closest("[data-does]");
  if (endingTap && echoes(endingTap, event)) return event.preventDefault();
  if (!button) return;
  if (["win", "draw"].includes(button.dataset.does)) endingTap = event;
  act(button);
  keepAwake();
});

let wakeLock;
async function keepAwake() {
  if (!wakeLock || wakeLock.released) wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

turn(Boolean(withStorage((storage) => storage.getItem("pad-face-to-face"))));
draw();
outbox.sync();
setInterval(tick, 250);
