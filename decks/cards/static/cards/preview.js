// Any card name shows its face on hover or focus. On a touch screen a tap does, and a tap on the face opens its page.

const MARGIN = 8;
const preview = Object.assign(document.createElement("div"), { className: "card-preview", hidden: true });
preview.ariaHidden = "true";
document.body.append(preview);

const faces = new Map();
let shownFor = null;

const cardLink = (event) => event.target.closest?.("a.card-name");
const canHover = () => matchMedia("(hover: hover)").matches;

async function faceOf(link) {
  if (!faces.has(link.href)) {
    const response = await fetch(`${link.href}preview/`).catch(() => null);
    if (response?.ok) faces.set(link.href, await response.text());
  }
  return faces.get(link.href);
}

async function show(link) {
  shownFor = link;
  const face = await faceOf(link);
  if (shownFor !== link || !face) return;
  preview.innerHTML = face;
  preview.hidden = false;
  const name = link.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = preview;
  const within = (wanted, most) => `${Math.max(MARGIN, Math.min(wanted, most - MARGIN))}px`;
  const fitsRight = name.right + width + 3 * MARGIN < innerWidth;
  preview.style.left = within(fitsRight ? name.right + 2 * MARGIN : name.left - width - 2 * MARGIN, innerWidth - width);
  preview.style.top = within(name.top - height / 3, innerHeight - height);
}

function hide() {
  shownFor = null;
  preview.hidden = true;
}

for (const arrival of ["mouseover", "focusin"]) {
  document.addEventListener(arrival, (event) => {
    if (!canHover()) return;
    const link = cardLink(event);
    if (link) show(link);
    else hide();
  });
}
document.addEventListener("click", (event) => {
  const link = cardLink(event);
  if (link && !canHover() && link !== shownFor) {
    event.preventDefault();
    show(link);
  } else if (!preview.contains(event.target)) hide();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
document.addEventListener("scroll", hide, { passive: true });
