// A keyword in card text explains itself on hover or focus. On a touch screen a tap does, and a second opens the glossary.

const MARGIN = 8;
const tip = Object.assign(document.createElement("p"), { id: "keyword-tip", className: "panel keyword-tip", role: "tooltip", hidden: true });
document.body.append(tip);

let shownFor = null;
let leaving;

const keywordOf = (event) => event.target.closest?.(".keyword");
const canHover = () => matchMedia("(hover: hover)").matches;

function show(keyword) {
  hide();
  shownFor = keyword;
  const { name, meaning, href = keyword.href } = keyword.dataset;
  tip.replaceChildren(Object.assign(document.createElement("a"), { href, textContent: name, tabIndex: -1 }), " ", meaning);
  tip.hidden = false;
  keyword.setAttribute("aria-describedby", tip.id);
  place();
}

function place() {
  if (!shownFor?.isConnected) return hide();
  const word = shownFor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tip;
  const fitsBelow = word.bottom + height + 2 * MARGIN < innerHeight;
  tip.style.left = `${Math.max(MARGIN, Math.min(word.left, document.documentElement.clientWidth - width - MARGIN))}px`;
  tip.style.top = `${fitsBelow ? word.bottom + MARGIN : word.top - height - MARGIN}px`;
}

function hide() {
  clearTimeout(leaving);
  shownFor?.removeAttribute("aria-describedby");
  shownFor = null;
  tip.hidden = true;
}

document.addEventListener("mouseover", (event) => {
  if (!canHover()) return;
  clearTimeout(leaving);
  if (keywordOf(event)) show(keywordOf(event));
  else if (!tip.contains(event.target)) leaving = setTimeout(hide, 200); // time to cross over to the tip
});
document.addEventListener("focusin", (event) => {
  if (keywordOf(event)?.matches(":focus-visible")) show(keywordOf(event));
  else if (!keywordOf(event) && !tip.contains(event.target)) hide();
});
document.addEventListener("click", (event) => {
  const keyword = keywordOf(event);
  if (keyword && !canHover() && keyword !== shownFor) {
    event.preventDefault();
    show(keyword);
  } else if (!tip.contains(event.target)) hide();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
document.addEventListener("scroll", place, { passive: true });
