// The figure, its history, and what the server says of it.
import { History } from "../frame/history.js";
import { ask } from "../frame/server.js";
import { recall, remember } from "../frame/store.js";

/**
 * @typedef {import("./geometry.js").Tile} Tile
 * @typedef {import("./painter.js").Offer} Offer
 * @typedef {{tiles: Tile[], odds: (number | null)[]}} Figure With each tile's probability when it was placed.
 * @typedef {object} Verdict
 * @property {Offer[]} offers
 * @property {(string | null)[]} metatiles
 * @property {boolean} [legal]
 * @property {boolean} [locallyLegal]
 * @property {Tile[]} [legalPart]
 * @property {string} [error]
 * @typedef {{worlds: number, patch: number, capped: boolean, supertiles: [number, boolean, Tile][]}} Insight
 */

/** @type {Verdict} */
const SILENT = { offers: [], metatiles: [] };
const KEPT_TILES = 20_000; // of the undo history, over a reload

export class Game {
  mode = recall("spectre.mode", "guided");
  supertiles = false;
  history = new History(/** @type {Figure} */ ({ tiles: [[0, 0, 0, 0, 0]], odds: [null] }));
  verdict = SILENT;
  /** @type {Insight | null} */ insight = null;
  busy = false;
  onChange = () => {};
  #turn = 0;

  constructor() {
    Object.assign(this.history, recall("spectre.history", {}));
  }

  get tiles() {
    return this.history.now.tiles;
  }

  /**
   * @param {Tile[]} tiles
   * @param {number | null} probability Of those that are new.
   */
  become(tiles, probability = null) {
    const { now } = this.history;
    const known = new Map(now.tiles.map((tile, n) => [tile.join(), now.odds[n]]));
    this.history.push({
      tiles,
      odds: tiles.map((tile) =>
        known.has(tile.join()) ? (known.get(tile.join()) ?? null) : probability,
      ),
    });
    return this.refresh();
  }

  /** @param {Tile} tile */
  async erase(tile) {
    const rest = this.tiles.filter((other) => other !== tile);
    if (this.mode !== "free" && !this.verdict.error) {
      const { error } = await this.#judge(rest);
      if (error)
        throw new Error(
          "That tile holds the figure together. Erase from an end, or switch to Free.",
        );
    }
    await this.become(rest);
  }

  async fillForced() {
    const before = this.tiles;
    const { tiles } = await ask("spectre/fill", { tiles: before });
    if (before === this.tiles) await this.become(tiles, 1);
  }

  /** Call it after any change. An answer that comes after a later change is dropped. */
  async refresh() {
    const turn = ++this.#turn;
    const { tiles } = this;
    this.#save();
    Object.assign(this, { verdict: SILENT, busy: this.mode !== "free" });
    if (!this.busy) this.insight = null;
    this.onChange();
    if (!this.busy) return;
    const verdict = await this.#judge(tiles).finally(() => (this.busy &&= turn !== this.#turn));
    if (turn !== this.#turn) return;
    this.verdict = verdict;
    if (verdict.error) this.insight = null;
    this.onChange();
    if (verdict.error) return;
    const insight = await ask("spectre/insight", { tiles, supertiles: this.supertiles });
    if (turn !== this.#turn) return;
    this.insight = insight;
    this.onChange();
  }

  /**
   * @param {Tile[]} tiles
   * @returns {Promise<Verdict>}
   */
  async #judge(tiles) {
    const found = await ask("spectre/offers", { tiles, mode: this.mode });
    /** @type {[Tile, number, boolean][]} */
    const offers = found.offers ?? [];
    return {
      ...SILENT,
      ...found,
      offers: offers.map(([tile, probability, forced]) => ({ tile, probability, forced })),
    };
  }

  #save() {
    const { now, past, future } = this.history;
    const few = (/** @type {Figure[]} */ figures) => {
      let room = KEPT_TILES / 2;
      return [...figures]
        .reverse()
        .filter((figure) => (room -= figure.tiles.length + 1) > 0)
        .reverse();
    };
    remember("spectre.history", { now, past: few(past), future: few(future) });
    remember("spectre.mode", this.mode);
  }
}
