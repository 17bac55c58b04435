// A form with data-keeps-draft gets its values back if sending it led to the sign-in page instead.
// One that comes back with errors has its own values, which are newer.

const KEY = "draft";
const form = document.querySelector("[data-keeps-draft]");
const draft = JSON.parse(sessionStorage.getItem(KEY));

if (!document.body.hasAttribute("data-signed-out")) {
  if (form?.dataset.keepsDraft === "fresh" && draft?.path === location.pathname) {
    for (const [name, value] of Object.entries(draft.values)) form.elements[name].value = value;
    form.dispatchEvent(new Event("input"));
  }
  sessionStorage.removeItem(KEY);
}

form?.addEventListener("submit", () => {
  if (document.body.hasAttribute("data-signed-out")) return;
  const { csrfmiddlewaretoken, file, ...values } = Object.fromEntries(new FormData(form));
  sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, values }));
});
