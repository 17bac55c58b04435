// Makes one element like another by the fewest changes, so that what is open, focused or scrolled stays so.

const nameOf = (node) => `${node.nodeName} ${node.id || node.dataset?.spot || ""}`;

function copyAttributes(shown, wanted) {
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue; // the reader opens and closes
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}

export function morph(shown, wanted) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  if (wanted.hasAttribute("data-unchanged")) return;
  copyAttributes(shown, wanted);
  const spare = [...shown.childNodes];
  const children = [...wanted.childNodes].map((child) => {
    const at = spare.findIndex((each) => nameOf(each) === nameOf(child));
    if (at < 0) return child;
    const [kept] = spare.splice(at, 1);
    morph(kept, child);
    return kept;
  });
  for (const child of spare) child.remove();
  // Moving a node takes its focus away, so text gives way to elements.
  children.forEach((child, at) => {
    while (child.parentNode === shown && shown.childNodes[at] !== child && shown.childNodes[at].nodeType === Node.TEXT_NODE) shown.childNodes[at].remove();
    if (shown.childNodes[at] !== child) shown.insertBefore(child, shown.childNodes[at] ?? null);
  });
}
