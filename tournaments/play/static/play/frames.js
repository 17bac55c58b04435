// The tables of a replay, fetched a few at a time before they are wanted.

const MOST_A_REQUEST = 12;
const MOST_KEPT = 300;
const PATIENCE = 20_000;

export class Frames {
  #kept = new Map(); // by moment, a promise of the frame, or of nothing if the site could not be reached

  constructor(address) {
    this.address = address;
  }

  lacks(at) {
    return !this.#kept.has(at);
  }

  get(at) {
    this.fetch([at]);
    return this.#kept.get(at);
  }

  fetch(moments) {
    const wanted = [...new Set(moments)].filter((at) => this.lacks(at)).slice(0, MOST_A_REQUEST);
    if (!wanted.length) return;
    const query = wanted.map((at) => `&at=${at}`).join("");
    const answer = fetch(this.address + query, { redirect: "error", signal: AbortSignal.timeout(PATIENCE) })
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .catch(() => (wanted.forEach((at) => this.#kept.delete(at)), {}));
    for (const at of wanted) this.#kept.set(at, answer.then((frames) => frames[at]));
    for (const oldest of [...this.#kept.keys()].slice(0, -MOST_KEPT)) this.#kept.delete(oldest);
    return answer;
  }
}
