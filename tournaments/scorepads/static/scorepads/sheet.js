// What the pad shows: the site's news, and on top of it the taps that are yet to arrive. As in sheets.py.

const endsAGame = (tap) => tap.kind === "win" || tap.kind === "draw";

export class Sheet {
  // `skew` is how far the site's time is ahead of the phone's.
  constructor(news, unsent, skew) {
    Object.assign(this, { news, standing: [...news.standing] });
    this.clock = { left: news.clock.seconds * 1000, ends: news.clock.ends && Date.parse(news.clock.ends) - skew };
    for (const tap of unsent) if (!news.has_result) this.#add(tap);
  }

  #add(tap) {
    if (tap.kind.endsWith("-clock")) this.#time(tap);
    else if (tap.kind === "undo") {
      if (this.standing.at(-1)?.key === tap.undoes) this.standing.pop();
    } else if (this.#admits(tap)) this.standing.push(tap);
  }

  #admits(tap) {
    const isNew = this.standing.every((each) => each.key !== tap.key);
    return isNew && !this.isOver && tap.game === this.game && (tap.kind !== "count" || tap.was === this.counts[tap.seat]);
  }

  #time({ kind, madeAt }) {
    if (this.news.clock.is_the_rounds) return;
    if (kind === "start-clock") this.clock.ends ??= madeAt + this.clock.left;
    else this.clock = { ends: null, left: kind === "pause-clock" ? this.timeLeft(madeAt) : this.news.minutes * 60_000 };
  }

  timeLeft(now) {
    return Math.max(this.clock.ends ? this.clock.ends - now : this.clock.left, 0);
  }

  get game() {
    return this.standing.filter(endsAGame).length + 1;
  }

  // Once the match is over, those of its last game.
  get counts() {
    const isDone = (this.isOver || this.news.has_result) && this.standing.length && endsAGame(this.standing.at(-1));
    const taps = isDone ? this.standing.slice(0, -1) : this.standing;
    const counts = this.news.names.map(() => this.news.scoring.start);
    for (const tap of taps.slice(taps.findLastIndex((each) => each.kind !== "count") + 1)) counts[tap.seat] = tap.now;
    return counts;
  }

  get totals() {
    const [counts, half] = [this.counts, this.news.names.length / 2];
    return [counts.slice(0, half), counts.slice(half)].map((side) => side.reduce((sum, count) => sum + count));
  }

  // By side. It is only a prompt: a heal trigger or a card's effect may yet save them.
  get hasLost() {
    const { start, loses_at: limit } = this.news.scoring;
    return this.totals.map((total) => (limit > start ? total >= limit : total <= limit));
  }

  // Side 0's games, side 1's, and the drawn ones.
  get score() {
    const score = [...this.news.terms.head_start, 0];
    for (const tap of this.standing.filter(endsAGame)) if (!this.#decides(score)) score[tap.side ?? 2] += 1;
    return score;
  }

  get isOver() {
    return this.#decides(this.score);
  }

  #decides([a, b, draws]) {
    const { best_of: most, needs_a_winner: needsAWinner } = this.news.terms;
    return most > 0 && (Math.max(a, b) > most / 2 || (a + b + draws >= most && !(needsAWinner && a === b)));
  }
}
