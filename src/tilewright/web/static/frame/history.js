/**
 * Undo and redo, over values that are never changed in place.
 * @template T
 */
export class History {
  /** @type {T[]} */ past = [];
  /** @type {T[]} */ future = [];

  /** @param {T} now */
  constructor(now) {
    this.now = now;
  }

  /** @param {T} next */
  push(next) {
    this.past = [...this.past.slice(-999), this.now];
    this.future = [];
    this.now = next;
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  /**
   * @param {T[]} from
   * @param {T[]} to
   */
  #move(from, to) {
    const next = from.pop();
    if (next === undefined) return;
    to.push(this.now);
    this.now = next;
  }
}
