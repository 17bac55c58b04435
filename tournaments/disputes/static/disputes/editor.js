// Taps go to the site one at a time and in order. One whose answer is lost is sent again under the same key.
import { refusalIn, warn } from "../ui/page.js";

const RETRY_MS = 1500;
const TYPING_MS = 150;
const editor = document.getElementById("editor");
const part = (selector) => editor.querySelector(selector);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

let queue = Promise.resolve();
let waiting = 0;
let unsaved = 0;
let typing;

function inTurn(task) {
  editor.ariaBusy = String(++waiting > 0);
  queue = queue
    .then(task)
    .catch(reportError)
    .finally(() => (editor.ariaBusy = String(--waiting > 0)));
}

async function answerTo(url, body) {
  for (;;) {
    try {
      const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" } });
      const html = await response.text();
      // A venue's sign-in page answers 200 too.
      const isOurs = html.includes('id="editor-form"') || response.headers.has("Content-Security-Policy");
      if (isOurs && response.status < 502) return [response, html];
    } catch {
      // The connection broke, before the site had the tap or after.
    }
    warn("The site cannot be reached. Your taps are kept while this page stays open, and sent as soon as it can be.", true);
    await pause(RETRY_MS);
  }
}

function request(url, { body, show = showAll } = {}) {
  if (body) unsaved++;
  inTurn(async () => {
    const [response, html] = await answerTo(url, body);
    if (body) unsaved--;
    if (response.headers.has("HX-Redirect")) return location.assign(response.headers.get("HX-Redirect"));
    warn(response.ok ? "" : refusalIn(response.headers.get("X-Refusal")), true);
    if (!response.ok) return;
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    if (!fresh.querySelector(".editor")) return location.reload();
    history.replaceState(null, "", fresh.querySelector(".editor").dataset.query);
    show(fresh);
  });
}

function showAll(fresh) {
  const focused = editor.contains(document.activeElement) ? document.activeElement : null;
  const list = part("[data-scrolls]");
  const [listed, scrolled] = [list?.dataset.scrolls, list?.scrollTop];
  const opened = part(".editor-cell[aria-current]")?.id;
  fresh.querySelector("#editor-more")?.toggleAttribute("open", Boolean(part("#editor-more[open]")));
  editor.replaceChildren(fresh);
  const isSameList = listed && part("[data-scrolls]")?.dataset.scrolls === listed;
  if (isSameList) part("[data-scrolls]").scrollTop = scrolled;
  if (focused) {
    const stays = (isSameList || !part("#editor-title")) && twinOf(focused);
    (stays || part("#editor-title") || document.getElementById(opened) || part("#editor-table")).focus({ preventScroll: true });
  }
  bringIntoView();
}

// A switch sends the opposite edit once it is pressed, so it is known by its words.
function twinOf(old) {
  const buttons = [...editor.querySelectorAll("button")];
  const homeOf = (button) => button.closest("section")?.getAttribute("aria-labelledby");
  const isAlike = (button) => button.textContent === old.textContent && homeOf(button) === homeOf(old);
  return buttons.find((button) => old.value && button.value === old.value) ?? buttons.find(isAlike);
}

// On a phone the picker covers the foot of the page, and the place that it fills must stay in sight.
function bringIntoView() {
  const [cell, picker] = [part(".editor-cell[aria-current]"), part(".editor-picker")];
  if (!cell || !picker) return part("#editor-next")?.scrollIntoView({ block: "nearest" });
  const top = part(".editor-bar").offsetHeight;
  const bottom = getComputedStyle(picker).position === "fixed" ? picker.getBoundingClientRect().top : innerHeight;
  const whole = cell.closest(".editor-mat").getBoundingClientRect();
  const wanted = whole.height <= bottom - top ? whole : cell.getBoundingClientRect();
  scrollBy(0, Math.min(Math.max(0, wanted.bottom - bottom), wanted.top - top));
}

// Only the cards change under a search, so that a phone keeps its keyboard up.
function search(form) {
  clearTimeout(typing);
  const show = (fresh) => form.isConnected && part("#editor-picks").replaceWith(fresh.querySelector("#editor-picks"));
  if (form.isConnected) request(`?${new URLSearchParams(new FormData(form))}`, { show });
}

editor?.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  request(link.href);
});

editor?.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id === "editor-form") {
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form, submitter));
    body.set("key", newKey());
    request(form.action, { body });
  } else if (form.matches(".editor-search")) {
    event.preventDefault();
    search(form);
  } else if (unsaved) {
    event.preventDefault(); // the engine is asked about the table with every tap in it
    queue.then(() => part(`button[name=${submitter.name}]`)?.click());
  }
});

editor?.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  if (target.name === "q") typing = setTimeout(search, TYPING_MS, target.form);
});

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
if (editor) bringIntoView();
