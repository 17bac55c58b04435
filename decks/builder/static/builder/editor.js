// The builder. Every change goes to the server, which answers with the parts of the page that it touched.

const editor = document.getElementById("editor");
const find = document.getElementById("find");
const found = document.getElementById("found");
const cards = document.getElementById("cards");

const deckRows = () => [...cards.querySelectorAll(".deck-sections li")];
const foundRows = () => [...found.querySelectorAll("li")];
const lineOf = (row) => ({ card: row?.dataset.card, zone: row?.dataset.zone ?? document.getElementById("add-to")?.value ?? "" });

// Changes are sent one after another, so that no quick press is lost and each starts from the last one's revision.
let sending = Promise.resolve();
function send(verb, values) {
  const post = () => {
    const revision = cards.querySelector("[data-revision]").dataset.revision;
    const url = editor.dataset.url.replace("VERB", verb);
    const headers = { "X-CSRFToken": editor.dataset.token };
    return htmx.ajax("POST", url, { source: editor, swap: "none", headers, values: { ...values, revision } });
  };
  sending = sending.then(post).catch(showSharingAsSaved);
}

// The page says that the change was lost. The one control that shows a change before it is saved goes back.
function showSharingAsSaved() {
  for (const option of editor.querySelectorAll("#visibility option")) option.selected = option.defaultSelected;
}

function showHeldCopies() {
  for (const row of foundRows()) {
    const copies = deckRows().filter((held) => held.dataset.slug === row.dataset.slug).reduce((sum, held) => sum + Number(held.dataset.copies), 0);
    Object.assign(row.querySelector(".held"), { textContent: copies, hidden: !copies });
  }
}

// A redraw replaces the list, so the focus goes back to the same card, or to the one now in its place.
function keepFocusThroughRedraws() {
  let restore = null;
  editor.addEventListener("htmx:beforeOnLoad", (event) => {
    const focused = document.activeElement;
    const row = focused.closest("#cards li");
    restore = null;
    if (event.target !== editor || !row) return;
    const place = Math.max(deckRows().indexOf(row), 0);
    const isUnresolved = row.closest(".unresolved");
    const typed = focused.matches(".copies") && focused.value !== focused.defaultValue && !focused.dataset.sent ? focused.value : null;
    restore = () => {
      const rows = deckRows();
      const same = rows.find((each) => each.dataset.card === row.dataset.card && each.dataset.zone === row.dataset.zone);
      const next = isUnresolved && cards.querySelector(".unresolved button");
      const target = next || (same ?? rows[Math.min(place, rows.length - 1)])?.querySelector(".copies") || find;
      if (!matchMedia("(pointer: coarse)").matches) target.focus({ preventScroll: true });
      if (same && typed !== null) Object.assign(target, { value: typed }).dispatchEvent(new Event("input", { bubbles: true }));
    };
  });
  editor.addEventListener("htmx:afterOnLoad", () => {
    restore?.();
    restore = null;
    showHeldCopies();
  });
}

function searchByKeyboard() {
  let picked = null; // the card that the arrows chose, which results that come late must not take away
  const marked = () => found.querySelector("li.marked");
  const mark = (row) => {
    marked()?.classList.remove("marked");
    row?.classList.add("marked");
  };
  // Enter never waits, so the next name can be typed at once. If the results are not here yet, the server picks.
  const enter = (change) => {
    const text = find.value.trim();
    if (!picked && found.firstElementChild.dataset.text !== text) send("best-match", { text, zone: lineOf(null).zone, change });
    else if (marked() && change > 0) marked().querySelector("button").click();
    else if (marked()) send("change", { ...lineOf(marked()), change });
    find.select();
  };
  found.addEventListener("htmx:afterSwap", () => {
    const same = foundRows().find((row) => row.dataset.slug === picked);
    if (!same) picked = null;
    mark(same ?? foundRows()[0]);
    showHeldCopies();
  });
  find.addEventListener("input", () => (picked = null));
  find.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter") {
      if (find.value.trim()) enter(event.shiftKey ? -1 : 1);
    } else if (step) {
      mark(foundRows()[foundRows().indexOf(marked()) + step] ?? marked());
      picked = marked()?.dataset.slug;
      marked()?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Escape") {
      (cards.querySelector("input.copies") ?? cards.querySelector("button")).focus();
    } else return;
    event.preventDefault();
  });
}

function editByKeyboard() {
  const setCount = (input, count) => {
    if (input.dataset.sent === count) return;
    input.dataset.sent = count;
    send("count", { ...lineOf(input.closest("li")), count });
  };
  const sendTyped = (input) => input.matches(".copies") && /^\d+$/.test(input.value) && input.value !== input.defaultValue && setCount(input, input.value);
  cards.addEventListener("focusin", (event) => event.target.matches(".copies") && event.target.select());
  cards.addEventListener("change", ({ target }) => sendTyped(target));
  cards.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const row = target.closest("li");
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches(".retype") && key === "Enter") send("resolve", { ...lineOf(row), to: target.value });
    if (!target.matches(".copies")) return;
    if (key.length === 1 && !/\d/.test(key)) sendTyped(target); // before whatever this key does
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const change = { "+": 1, "=": 1, "-": -1 }[key];
    if (step) deckRows()[deckRows().indexOf(row) + step]?.querySelector(".copies").focus();
    else if (change) send("change", { ...lineOf(row), change });
    else if (key === "Delete") setCount(target, "0");
    else if (key === "m" || key === "M") row.querySelectorAll(".move")[key === "m" ? 0 : 1]?.click();
    else if (key === "u" || key === "r") send(key === "u" ? "undo" : "redo", {});
    else if (key === "/") find.select();
    else return;
    event.preventDefault();
  });
  // A count of one digit is sent after a pause, in which a second digit can follow.
  let pause;
  cards.addEventListener("input", ({ target }) => {
    clearTimeout(pause);
    pause = setTimeout(() => sendTyped(target), 450);
  });
}

if (editor) {
  keepFocusThroughRedraws();
  searchByKeyboard();
  editByKeyboard();
  editor.addEventListener("click", (event) => {
    const button = event.target.closest("[data-do]");
    if (!button || button.ariaDisabled) return;
    const { do: verb, key, ...values } = button.dataset;
    const row = button.closest("li");
    send(verb, { ...(row ? lineOf(row) : { zone: lineOf(null).zone }), ...values });
  });
  editor.addEventListener("change", ({ target }) => target.id === "visibility" && send("share", { visibility: target.value }));
}
