// A question with one answer answers itself. To do so at once would say that the hand holds nothing,
// so it takes as long as this player's real choices have taken at that kind of question.

const UNTIL_WE_KNOW = [1000, 1500, 2000, 3000];
const LONGEST = 6000;
const REMEMBERED = 12;
const UNWATCHED = 450; // long enough to see what has happened

const key = (form) => `thinking:${form.dataset.prompt}`;
const timesAt = (form) => JSON.parse(sessionStorage.getItem(key(form))) ?? UNTIL_WE_KNOW;

export function noteThinking(form, took) {
  sessionStorage.setItem(key(form), JSON.stringify([...timesAt(form), Math.min(took, LONGEST)].slice(-REMEMBERED)));
}

export function pauseAt(form) {
  if (form.dataset.lone === "unwatched") return UNWATCHED;
  const times = timesAt(form);
  return times[Math.floor(Math.random() * times.length)] * (0.8 + 0.4 * Math.random());
}
