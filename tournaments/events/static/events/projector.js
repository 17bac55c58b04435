// A list that is longer than the screen turns its own pages.

setInterval(() => {
  const isAtTheEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  const seen = innerHeight - document.querySelector(".projected-head").offsetHeight;
  scrollTo({ top: isAtTheEnd ? 0 : scrollY + seen * 0.85, behavior: "smooth" });
}, 8000);
