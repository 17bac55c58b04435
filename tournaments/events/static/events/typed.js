// A saved result makes way for the next slip's. A refused one stays, to be mended.

const form = document.getElementById("typed");
form?.addEventListener("htmx:afterSwap", ({ detail }) => {
  const line = form.elements.line;
  if (form.querySelector("[data-saved]") && line.value === detail.requestConfig.parameters.line) line.value = "";
});
