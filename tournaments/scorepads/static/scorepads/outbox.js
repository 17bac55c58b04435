// Taps wait here, and in the browser's storage, until the site says that it has them.
// One request is out at a time, so an older answer never replaces a newer.

const POLL_EVERY = 1500;
const PATIENCE = 8000;

// A browser may refuse storage, and the pad then lasts as long as its page.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

// Not crypto.randomUUID, which a site on a venue's own network, without HTTPS, does not get.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");

export class Outbox {
  trouble = ""; // "unreachable", "refused" or "gone"
  #isBusy = false;
  #timer;

  constructor(element, news, { onChange, onNote }) {
    Object.assign(this, { settings: element.dataset, onChange, onNote });
    this.token = element.querySelector("[name=csrfmiddlewaretoken]").value;
    this.prefix = `pad:${this.settings.code}:`;
    this.unsent = (this.settings.taps && withStorage((storage) => this.#leftIn(storage))) || [];
    this.#hear(news);
    addEventListener("online", () => this.sync());
    document.addEventListener("visibilitychange", () => this.sync());
  }

  // An item a tap, so that two tabs never write over each other.
  #leftIn(storage) {
    const names = Object.keys(storage).filter((name) => name.startsWith(this.prefix));
    return names.map((name) => JSON.parse(storage[name])).sort((a, b) => a.madeAt - b.madeAt);
  }

  add(said) {
    const tap = { ...said, key: newKey(), madeAt: Math.max(Date.now(), (this.unsent.at(-1)?.madeAt ?? 0) + 1) };
    this.unsent.push(tap);
    withStorage((storage) => storage.setItem(this.prefix + tap.key, JSON.stringify(tap)));
    this.onChange();
    this.sync();
  }

  async sync() {
    if (this.#isBusy || (document.hidden && !this.unsent.length)) return;
    clearTimeout(this.#timer);
    this.#isBusy = true;
    this.trouble = await this.#exchange(this.unsent.slice(0, this.settings.mostAtOnce)).catch(() => "unreachable");
    this.#isBusy = false;
    this.onChange();
    if (this.trouble !== "gone") this.#timer = setTimeout(() => this.sync(), this.unsent.length && !this.trouble ? 0 : POLL_EVERY);
  }

  async #exchange(taps) {
    const options = { redirect: "manual", signal: AbortSignal.timeout(PATIENCE) };
    const response = await (taps.length
      ? fetch(this.settings.taps, { ...options, method: "POST", body: this.#written(taps) })
      : fetch(this.settings.news, { ...options, headers: { "X-Seen": this.news.version } }));
    if (response.status === 204) return "";
    if (response.status === 404) return "gone";
    if (response.status === 403 || response.type === "opaqueredirect") return "refused";
    if (!response.ok && response.status !== 400) return "unreachable";
    const answer = await response.json(); // a venue's sign-in page answers 200 too, but not in JSON
    if (response.ok) this.#hear(answer);
    else this.onNote(`Not saved. ${answer.detail}`);
    if (answer.objections?.length) this.onNote(`Another phone was first, so ${told(answer.objections)}.`);
    this.unsent.splice(0, taps.length);
    withStorage((storage) => taps.forEach((tap) => storage.removeItem(this.prefix + tap.key)));
    return "";
  }

  #written(taps) {
    const secondsSince = (time) => Math.min(Math.max(Date.now() - time, 0) / 1000, this.settings.mostDelay);
    const aged = taps.map(({ madeAt, ...tap }) => ({ ...tap, seconds_ago: secondsSince(madeAt) }));
    return new URLSearchParams({ csrfmiddlewaretoken: this.token, taps: JSON.stringify(aged) });
  }

  // An answer is always late, never early, so the quickest one tells the site's time best.
  #hear(news) {
    const skew = Date.parse(news.now) - Date.now();
    const hasPhoneBeenSet = Math.abs(skew - this.skew) > PATIENCE;
    this.skew = this.news && !hasPhoneBeenSet ? Math.max(this.skew, skew) : skew;
    this.news = news;
  }
}

const told = (objections) => `${objections.length > 1 ? `${objections.length} taps were` : "a tap was"} not counted: ${objections.at(-1)}`;
