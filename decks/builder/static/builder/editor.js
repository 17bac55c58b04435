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

// Each change redraws the list. htmx drops the queued request of a button that was redrawn,
// so changes are sent from the editor itself, which stays, and no quick click is lost.
const editor = document.getElementById("editor");
let sending = Promise.resolve();

editor.addEventListener("submit", (event) => {
  event.preventDefault();
  const url = event.target.action;
  const values = Object.fromEntries(new FormData(event.target, event.submitter));
  const send = () => htmx.ajax("POST", url, { source: editor, values });
  sending = sending.then(send, send);
});
