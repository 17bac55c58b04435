const find = document.getElementById("find");
const found = document.getElementById("found");

// Enter adds the best match. If the matches for what was typed are still on their way, it waits for them.
let waiting = false;
function addBestMatch() {
  waiting = found.querySelector("[data-words]")?.dataset.words !== find.value.trim();
  if (!waiting) found.querySelector("button")?.click();
}

find?.addEventListener("keydown", (event) => {
  waiting = false;
  if (event.key === "Enter") addBestMatch();
});
found?.addEventListener("htmx:afterSettle", () => waiting && addBestMatch());

// Changes are sent one after another, so that no quick click is lost. Each answer is the whole page,
// from which the list and everything that depends on it are redrawn.
const editor = document.getElementById("editor");
const REDRAW = { source: editor, target: "#cards", select: "#cards", swap: "outerHTML" };
const ALSO = "#verdict:innerHTML,#shape,#tally:innerHTML,#messages:innerHTML";
let sending = Promise.resolve();

editor.addEventListener("submit", (event) => {
  event.preventDefault();
  const url = event.target.action;
  const values = Object.fromEntries(new FormData(event.target, event.submitter));
  const send = () => htmx.ajax("POST", url, { ...REDRAW, selectOOB: ALSO, values });
  sending = sending.then(send, send);
});
