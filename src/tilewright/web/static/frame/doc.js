// A page's one document. Only actions change it, in the order in which they were made, and never in
// place. The screen, undo, the title, the address and storage all follow from it.
import { button } from "./dom.js";
import { busyWith } from "./server.js";
import { recall, remember } from "./store.js";

/**
 * @typedef {object} Manner
 * @property {boolean} [quiet] It changes only the view, so Undo passes over it.
 * @property {unknown} [merge] Actions in a row with the same value are undone as one.
 * @property {boolean} [navigate] It leads somewhere new, from where Back returns.
 */

/**
 * @template T
 * @typedef {{now: T, past: T[], future: T[]}} State
 */

/**
 * @template T
 * @typedef {object} Derived
 * @property {(now: T) => string} title
 * @property {(now: T) => string} address
 * @property {(state: State<T>) => void} [keep] Stores it, if not under its key.
 * @property {(left: T, reached: T) => Partial<T>} [lasting] What undo and redo take along.
 */

const STEPS = 1000;
const KEPT_STEPS = 100; // over a reload, each way
const KEPT_CHARACTERS = 400_000;

/** @template {object} T */
export class Doc {
  /** @type {T[]} */ past = [];
  /** @type {T[]} */ future = [];
  /** @type {((now: T) => void)[]} */ #watchers = [];
  /** @type {(() => void | Promise<void>)[]} */ #queue = [];
  /** @type {WeakMap<T, number>} */ #sizes = new WeakMap();
  /** @type {unknown} */ #merge;
  #saving = 0;
  #edited = false;
  #key;
  #derived;

  /**
   * @param {string} key Its name in storage.
   * @param {T} first What it is, if nothing is stored.
   * @param {Derived<T>} derived
   */
  constructor(key, first, derived) {
    this.#key = key;
    this.#derived = derived;
    this.now = first;
    const stored = recall(key, null);
    this.isNew = !stored;
    Object.assign(this, stored);
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => this.#save());
    addEventListener("beforeunload", (event) => this.#queue.length && event.preventDefault());
  }

  /** @param {(now: T) => void} watcher It is called after each action. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * @param {(now: T) => Partial<T> | null} change What differs, if anything.
   * @param {Manner} manner
   */
  act(change, manner = {}) {
    this.#inTurn(() => this.#apply(change(this.now), manner));
  }

  /**
   * An action that needs the server. Later ones wait for it.
   * @param {(now: T) => Promise<Partial<T> | null>} change
   * @param {Manner} manner
   */
  actLater(change, manner = {}) {
    this.#inTurn(() => busyWith(change(this.now).then((found) => this.#apply(found, manner))));
  }

  /**
   * Goes over to another document, with a history of its own.
   * @param {(now: T) => Promise<State<T> | null>} load
   * @param {Manner & {heard?: boolean}} manner If it was `heard` from another tab it is not saved,
   *   since that could replace what the other has made since.
   */
  open(load, { navigate = false, heard = false } = {}) {
    this.#inTurn(async () => {
      if (!heard) this.#save();
      const state = await busyWith(load(this.now));
      Object.assign(this, state);
      this.#merge = undefined;
      this.#publish(navigate && Boolean(state));
      if (!heard) return;
      clearTimeout(this.#saving);
      this.#saving = 0;
    });
  }

  /** @param {unknown} merge The last actions are forgotten, if they had this. */
  retract(merge) {
    this.#inTurn(() => (merge === this.#merge ? this.#travel(this.past, []) : undefined));
  }

  /** @param {Partial<T>} view */
  look(view) {
    this.act(() => view, { quiet: true });
  }

  /** Resolves when the actions so far have been done. */
  settled() {
    return new Promise((resolve) => this.#inTurn(() => resolve(null)));
  }

  undo() {
    this.#inTurn(() => this.#travel(this.past, this.future));
  }

  redo() {
    this.#inTurn(() => this.#travel(this.future, this.past));
  }

  /** Wires the page's buttons #undo and #redo, and gives their keys. */
  controls() {
    const [undo, redo] = [() => this.undo(), () => this.redo()];
    button("undo").onclick = undo;
    button("redo").onclick = redo;
    this.watch(() => {
      button("undo").disabled = !this.past.length;
      button("redo").disabled = !this.future.length;
    });
    return { "^z": undo, "^+z": redo, "^y": redo };
  }

  /** @param {() => void | Promise<void>} action */
  #inTurn(action) {
    if (this.#queue.push(action) === 1) this.#drain();
  }

  async #drain() {
    for (; this.#queue.length; this.#queue.shift()) {
      try {
        const pending = this.#queue[0]();
        if (pending) await pending;
      } catch (error) {
        this.#publish(false); // which puts back any field that asked for it
        Promise.reject(error);
      }
    }
  }

  /**
   * @param {Partial<T> | null} changes
   * @param {Manner} manner
   */
  #apply(changes, { quiet, merge, navigate }) {
    const next = changes && { ...this.now, ...changes };
    if (next) this.#leaveFor(next);
    if (next && !quiet) {
      if (merge === undefined || merge !== this.#merge)
        this.past = [...this.past.slice(1 - STEPS), this.now];
      [this.future, this.#merge, this.#edited] = [[], merge, true];
    }
    this.now = next ?? this.now;
    this.#publish(Boolean(navigate));
  }

  /**
   * @param {T[]} from
   * @param {T[]} to
   */
  #travel(from, to) {
    const next = from.at(-1);
    if (!next) return;
    this.#leaveFor(next);
    from.pop();
    to.push(this.now);
    [this.#merge, this.#edited] = [undefined, true];
    this.now = { ...next, ...this.#derived.lasting?.(this.now, next) };
    this.#publish(false);
  }

  /** @param {T} next If it has another address, it may be kept in another place. */
  #leaveFor(next) {
    if (this.#derived.address(next) !== this.#derived.address(this.now)) this.#save();
  }

  /** @param {boolean} navigate */
  #publish(navigate) {
    const address = this.#derived.address(this.now);
    if (address !== location.pathname + location.search + location.hash)
      history[navigate ? "pushState" : "replaceState"](null, "", address);
    document.title = `${this.#derived.title(this.now)} · Tilewright`;
    this.#saving ||= setTimeout(() => this.#save(), 250);
    for (const watcher of this.#watchers) watcher(this.now);
  }

  #save() {
    if (!this.#saving) return;
    clearTimeout(this.#saving);
    this.#saving = 0;
    const [past, future] = [this.past, this.future].map((steps) => {
      const nearest = steps.slice(-KEPT_STEPS);
      let room = KEPT_CHARACTERS;
      return nearest.slice(nearest.findLastIndex((step) => (room -= this.#size(step)) < 0) + 1);
    });
    const state = { now: this.now, past, future };
    // Only looking must not replace what another tab has made since.
    if (this.#derived.keep) this.#derived.keep(state);
    else remember(this.#key, state, this.#edited ? undefined : ["sessionStorage"]);
    this.#edited = false;
  }

  /** @param {T} step */
  #size(step) {
    const size = this.#sizes.get(step) ?? JSON.stringify(step).length;
    this.#sizes.set(step, size);
    return size;
  }
}
