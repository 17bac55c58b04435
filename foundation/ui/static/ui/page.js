// What every page does: keys, confirmations, and saying so when a background request fails.

const isTyping = (target) => target.closest("input:not([type=checkbox]), textarea, select");

// An element with data-key is focused (a field) or clicked (anything else) by that key.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target)) return;
  const target = [...document.querySelectorAll("[data-key]")].findLast((each) => each.dataset.key === event.key);
  if (!target) return;
  event.preventDefault();
  if (isTyping(target)) target.focus();
  else target.click();
});

// A form is sent once however often it is clicked, and after a yes if its button has data-confirm.
let isLeaving = false;
addEventListener("pageshow", () => (isLeaving = false));
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const question = event.submitter?.dataset.confirm;
  if (isLeaving || (question && !confirm(question))) return event.preventDefault();
  isLeaving = true;
  setTimeout(() => (isLeaving = false), 10_000); // the load may have been stopped
});

document.addEventListener("change", (event) => {
  if (event.target.matches("[data-submits] select")) event.target.form.requestSubmit();
});

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  if (target.matches("[data-prints]")) print();
  if (target.matches("button[data-copies]")) {
    const field = document.getElementById(target.dataset.copies);
    field.select();
    // Without HTTPS, as on a venue's own network, there is only the old way.
    const isCopied = await (navigator.clipboard?.writeText(field.value).then(() => true, () => false) ?? document.execCommand("copy"));
    if (isCopied) target.textContent = "Copied";
  }
});

const connection = document.getElementById("connection");
let lostAChange = false;
export function warn(text, isChange) {
  if (lostAChange && !isChange) return; // only a change that gets through shows that all is well again
  lostAChange = isChange && Boolean(text);
  connection.textContent = text;
  connection.hidden = !text;
}
const isChange = (event) => event.detail.requestConfig.verb !== "get";
document.addEventListener("htmx:sendError", (event) => {
  warn(`The site cannot be reached.${isChange(event) ? " Your last change was not saved." : ""}`, isChange(event));
});
export const refusalIn = (header) => decodeURIComponent(header ?? "") || "The site refused that. Reload the page and try again.";
document.addEventListener("htmx:responseError", (event) => warn(refusalIn(event.detail.xhr.getResponseHeader("X-Refusal")), isChange(event)));
document.addEventListener("htmx:afterRequest", (event) => event.detail.successful && warn("", isChange(event)));
