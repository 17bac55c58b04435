// A table's page, whose forms are sent without leaving it.

import "./calling.js";
import "./choosing.js";
import "./clocks.js";
import "./following.js";
import { send } from "./line.js";

const sending = new WeakSet();
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, submitter)); // first, as the next game may begin behind the question
  if (sending.has(form) || (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm))) return;
  sending.add(form);
  const isTaken = await send(form.getAttribute("action"), body, { mayRepeat: false });
  if (isTaken && form.elements.text?.value === body.get("text")) form.reset();
  sending.delete(form);
}, true);
document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("[data-in-place] button") && event.preventDefault());

// A card or a rule opens beside the game, whose clock runs on.
document.addEventListener("click", ({ target }) => target.closest(".table-page :is(a.card-name, .log a, .card-text a)")?.setAttribute("target", "_blank"), true);
