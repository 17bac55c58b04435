// The part of a page that keeps itself up to date, and clocks that count down by the server's time.

import { warn } from "./page.js";

const live = () => document.getElementById("live");

// Buttons must not move under somebody's hand.
let touchedAt = -Infinity;
for (const type of ["pointermove", "pointerdown"]) {
  document.addEventListener(type, (event) => live()?.contains(event.target) && (touchedAt = event.timeStamp));
}
const isUnderAHand = () => performance.now() - touchedAt < 1000;

const all = (selector) => [...live().querySelectorAll(selector)];
const nameOf = (element) => element.id || element.name + element.textContent;

// What was opened, typed or focused stays so.
function replace(html) {
  const opened = all("details[open] > summary").map(nameOf);
  const typed = new Map(all("input:not([type=hidden])").map((input) => [nameOf(input), input.value]));
  const [focused] = all(":focus").map(nameOf);
  live().outerHTML = html;
  for (const summary of all("summary")) summary.parentElement.open ||= opened.includes(nameOf(summary));
  for (const input of all("input:not([type=hidden])")) input.value = typed.get(nameOf(input)) ?? input.value;
  all("a, button, summary, input").find((each) => nameOf(each) === focused)?.focus({ preventScroll: true });
  setWatch();
}

const around = live()?.dataset.around;
const holdsTyping = () => [...document.querySelectorAll("input:not([type=checkbox]), textarea")].some((each) => each.value !== each.defaultValue);

let failures = 0;
let isAwaited = false; // the reader has just made a change, and must see it
async function poll() {
  if (document.hidden) return;
  try {
    const [headers, wasAwaited] = [{ "X-Seen": live().dataset.version }, isAwaited];
    const response = await fetch(location.href, { headers, redirect: "manual", signal: AbortSignal.timeout(15_000) });
    if (response.status >= 500) throw new Error(response.statusText);
    if (!response.ok) return location.reload(); // the page is gone, or no longer ours, and will say which
    const html = await response.text();
    if (html && (wasAwaited || !isUnderAHand())) replace(html);
    if (wasAwaited) isAwaited = false;
    if (live().dataset.around !== around && !holdsTyping()) location.reload();
    failures = 0;
  } catch {
    failures += 1; // one may only be the page being left
  }
  warn(failures > 1 ? "The site cannot be reached, so this page may be out of date." : "", false);
}

// One poll at a time, so that an older answer never replaces a newer.
let polling = Promise.resolve();
let isQueued = false;
export function refresh() {
  if (isQueued || !live()) return;
  isQueued = true;
  polling = polling.then(() => ((isQueued = false), poll()));
}
setInterval(refresh, 5000);
document.addEventListener("visibilitychange", refresh);

// A form with data-resends can be sent twice without harm. A live page sends it until it gets through, and says so meanwhile.
// Any other page would have to reload afterwards, which could undo the reader's next click.
let unsent;
async function send(pending, wait = 1000) {
  if (pending !== unsent) return; // the reader has changed their mind
  const { url, body } = pending;
  const options = { method: "POST", body, headers: { "X-Seen": "nothing" }, redirect: "manual", signal: AbortSignal.timeout(10_000) };
  const response = await fetch(url, options).catch(() => null);
  if (pending !== unsent) return;
  if (!response || response.status >= 500) {
    warn("The site cannot be reached, so that may not be saved yet. Keep this page open: it is trying again.", true);
    return setTimeout(send, wait * (0.5 + Math.random()), pending, Math.min(2 * wait, 8000));
  }
  unsent = null;
  if (response.type !== "opaqueredirect" && response.status !== 204) return sendPlainly(pending);
  if (!response.ok) return location.reload(); // which shows the refusal
  warn("", true);
  isAwaited = true;
  refresh();
}

// For an answer that is a page of its own.
function sendPlainly({ url, body }) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: url, hidden: true });
  form.append(...[...body].map(([name, value]) => Object.assign(document.createElement("input"), { name, value })));
  document.body.appendChild(form).submit();
}

document.addEventListener("submit", (event) => {
  if (!("resends" in event.target.dataset) || !live()) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target, event.submitter));
  if (String(body) !== String(unsent?.body)) send((unsent = { url: event.target.getAttribute("action"), body }));
}, true);
addEventListener("beforeunload", (event) => unsent && event.preventDefault());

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
