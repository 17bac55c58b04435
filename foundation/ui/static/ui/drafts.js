// A form with data-keeps-draft gets its values back if sending it led to the sign-in page instead.
// One that comes back with errors has its own values, which are newer.

const KEY = "draft";
const UNKEPT = ["csrfmiddlewaretoken", "file"];
const here = location.pathname + location.search;
const form = document.querySelector("[data-keeps-draft]");
const draft = JSON.parse(sessionStorage.getItem(KEY));

function restore(values) {
  for (const field of form.querySelectorAll("input, select, textarea")) {
    if (field.type === "checkbox") field.checked = values.getAll(field.name).includes(field.value);
    else if (values.has(field.name)) field.value = values.get(field.name);
  }
}

if (!document.body.hasAttribute("data-signed-out")) {
  if (form?.dataset.keepsDraft === "fresh" && draft?.path === here) {
    restore(new URLSearchParams(draft.values));
    form.dispatchEvent(new Event("input"));
  }
  sessionStorage.removeItem(KEY);
}

form?.addEventListener("submit", () => {
  if (document.body.hasAttribute("data-signed-out")) return;
  const values = new URLSearchParams([...new FormData(form)].filter(([name]) => !UNKEPT.includes(name)));
  sessionStorage.setItem(KEY, JSON.stringify({ path: here, values: String(values) }));
});
