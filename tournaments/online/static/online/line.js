// The line to the server: it polls for news and sends forms, one request at a time, so that no older answer replaces a newer.

import { morph } from "./morph.js";

const PACE = { lost: 1000, hidden: 2000, deserted: 4000 };
const DESERTED_AFTER = 15 * 60_000;
const CLOCKS_HOLD_FOR = 30_000; // then they are asked for again: the server gives back the time for which it was down

const state = () => document.getElementById("table-state").dataset;
const trouble = document.getElementById("table-trouble");
let changedAt = Date.now();
let heardAt = Date.now();
let isLeaving = false;

function say(text) {
  trouble.textContent = text;
  trouble.hidden = !text;
}

function loadAgain() {
  isLeaving = true;
  location.replace(location.pathname); // a reload might send a form again
}

function show(html) {
  const news = new DOMParser().parseFromString(html, "text/html");
  const { frame, pulse } = news.getElementById("table-state")?.dataset ?? {};
  if (frame !== state().frame) return loadAgain();
  if (pulse !== state().pulse) {
    changedAt = Date.now();
    say("");
  }
  heardAt = Date.now();
  document.dispatchEvent(new CustomEvent("table:changing", { detail: news }));
  for (const part of [...news.body.children]) morph(document.getElementById(part.id), part);
  document.dispatchEvent(new Event("table:changed"));
}

let failures = 0;
// Gives nothing if the server could not be reached.
async function ask(url, options = {}) {
  const areClocksOld = !document.hidden && Date.now() - heardAt > CLOCKS_HOLD_FOR && document.querySelector("[data-ticking]");
  const headers = { "X-Seen": failures || areClocksOld ? "nothing" : state().pulse, "X-Log": state().log ?? "" };
  let response, html;
  try {
    response = await fetch(url, { ...options, headers, redirect: "manual", signal: AbortSignal.timeout(10_000) });
    if (response.status >= 500) throw new Error(response.statusText);
    html = await response.text();
  } catch {
    failures += 1; // one may only be the page being left
    if (failures > 1) say("The site cannot be reached. Trying again…");
    return null;
  }
  if (failures > 1) say("");
  failures = 0;
  if (response.status === 429) return response;
  if (!response.ok) loadAgain(); // the table is gone, or no longer ours, and the page will say which
  else if (html) show(html);
  return response;
}

let queue = Promise.resolve();
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(loadAgain);
  return done;
}
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

// A move names the decision that it answers, so sending it again can do no harm. Gives whether the form was taken.
export function send(url, body, { mayRepeat }) {
  return inTurn(async () => {
    let response;
    while (!(response = await ask(url, { method: "POST", body })) && mayRepeat) await pause(PACE.lost);
    const refusal = response ? decodeURIComponent(response.headers.get("X-Refusal") ?? "") : "The site cannot be reached, so that may not have been sent.";
    say(refusal);
    keepPolling();
    return !refusal;
  });
}

function pace() {
  if (failures) return PACE.lost;
  if (Date.now() - changedAt > DESERTED_AFTER) return PACE.deserted;
  return Math.max(Number(state().pace), document.hidden ? PACE.hidden : 0);
}

let timer;
function keepPolling(wait = pace()) {
  clearTimeout(timer);
  if (!isLeaving) timer = setTimeout(() => inTurn(() => ask(location.pathname)).then(() => keepPolling()), wait);
}
keepPolling();
document.addEventListener("visibilitychange", () => keepPolling(0));
addEventListener("pageshow", (event) => event.persisted && loadAgain());
