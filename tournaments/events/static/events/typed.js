// Results typed from slips. Enter frees the field at once and lines are sent in order, so nobody types ahead of it.

import { refresh } from "../ui/live.js";

const form = document.getElementById("typed");
const [reading, outcomes] = ["typed-reading", "typed-outcomes"].map((id) => document.getElementById(id));
const help = reading?.innerHTML;

async function ask(method, values) {
  const body = new URLSearchParams(values);
  if (method === "GET") body.delete("csrfmiddlewaretoken");
  const response = await (method === "GET" ? fetch(`${form.action}?${body}`) : fetch(form.action, { method, body }));
  if (!response.ok || response.redirected) throw Object.assign(new Error(response.statusText), { refusal: response.headers.get("X-Refusal") });
  return response.text();
}

form?.addEventListener("input", async ({ target }) => {
  const line = target.value;
  const read = line.trim() ? await ask("GET", new FormData(form)).catch(() => help) : help;
  if (target.value === line) reading.innerHTML = read;
});

async function save(values) {
  const outcome = document.createElement("div");
  try {
    outcome.innerHTML = await ask("POST", values);
  } catch ({ refusal }) {
    outcome.className = "notice error";
    outcome.textContent = `“${values.get("line")}” was not saved${refusal ? `. ${decodeURIComponent(refusal)}` : ": the site cannot be reached, or you are signed out."}`;
  }
  // A refusal stays until its table is typed again, or a quick typist would never see it.
  outcome.dataset.table = values.get("line").match(/[\d.]*/)[0];
  for (const old of [...outcomes.children]) {
    if (old.querySelector(".success") || old.dataset.table === outcome.dataset.table) old.remove();
  }
  outcomes.prepend(outcome);
  refresh();
}

let sent = Promise.resolve();
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const values = new FormData(form);
  values.set("line", values.get("line").trim());
  if (values.get("line")) sent = sent.then(() => save(values));
  form.elements.line.value = "";
  reading.innerHTML = help;
});
