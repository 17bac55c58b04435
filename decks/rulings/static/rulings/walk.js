// Stepping through a position replaces only the walk, so the page holds still. Each step keeps its address.

import { changedSpots } from "../cards/mat.js";

const announcer = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
document.body.append(announcer);

const pages = new Map();
let wanted = location.href;

function fetched(url) {
  const address = url.split("#")[0];
  if (!pages.has(address)) {
    pages.set(address, fetch(address).then((response) => (response.ok ? response.text() : ""), () => ""));
  }
  return pages.get(address);
}

async function show(url, focus) {
  wanted = url;
  const walk = new DOMParser().parseFromString(await fetched(url), "text/html").querySelector(".walk");
  if (wanted !== url) return;
  if (!walk) return location.reload();
  for (const spot of changedSpots(document.querySelector(".walk"), walk)) spot.classList.add("just-changed");
  document.querySelector(".walk").replaceWith(walk);
  if (focus) walk.querySelector(focus)?.focus({ preventScroll: true });
  if (walk.getBoundingClientRect().top > innerHeight / 2) walk.scrollIntoView();
  announcer.textContent = [...walk.querySelectorAll(".walk-lead, .walk-step")].map((part) => part.innerText).join(" ");
  fetchAhead();
}

function fetchAhead() {
  const next = document.querySelector(".walk a.onward");
  if (next) fetched(next.href);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(".walk a[data-step]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const same = link.matches(".onward") ? ".onward" : link.matches(".button") ? ".walk-controls a" : "[aria-current]";
  if (link.href !== location.href) history.pushState(null, "", link.href);
  show(link.href, document.activeElement.closest(".walk") && same);
});
addEventListener("popstate", () => new URL(wanted).search !== location.search && show(location.href));
fetchAhead();
