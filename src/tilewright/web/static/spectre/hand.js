// The tile in hand: which one a point means, in each mode.
import { REACH, byDistance, centre, composed, encloses, placed, tileAt } from "./geometry.js";

/** @typedef {import("./geometry.js").Tile} Tile */

const SNAP = 0.7;

export class Hand {
  erasing = false;
  rot = 0;
  /** @type {Tile | undefined} */ tile;
  /** @type {number[] | null} */ point = null;

  /**
   * @param {import("./game.js").Game} game
   * @param {{straight: number[][], fittings: Tile[]}} shapes
   */
  constructor(game, shapes) {
    this.game = game;
    this.shapes = shapes;
  }

  /** @param {number[] | null} point */
  pointAt(point) {
    this.point = point;
    this.tile = point ? this.#choices(point)[0] : undefined;
  }

  /** In free mode it turns the tile. Otherwise it goes on to the next offer at this point. */
  rotate(step = 1) {
    if (this.game.mode !== "free")
      return this.#next(this.point ? this.#choices(this.point) : this.#offered, step);
    this.rot = (this.rot + step + 12) % 12;
    this.pointAt(this.point);
  }

  /** Goes round all the offers, or all the tiles. */
  walk(step = 1) {
    const tiles = this.erasing ? this.game.tiles : this.#offered;
    const [x, y] = centre(this.game.tiles[0] ?? [0, 0, 0, 0, 0]);
    const bearing = (/** @type {Tile} */ tile) =>
      Math.atan2(centre(tile)[1] - y, centre(tile)[0] - x);
    this.#next(
      [...tiles].sort((a, b) => bearing(a) - bearing(b)),
      step,
    );
    this.point = this.tile ? centre(this.tile) : null;
  }

  /**
   * @param {number[]} point
   * @returns {Tile | undefined}
   */
  under(point) {
    const holds = (/** @type {Tile} */ tile) =>
      encloses(
        this.shapes.straight.map((corner) => placed(tile, corner)),
        point,
      );
    return byDistance(this.game.tiles, point, REACH).find(holds);
  }

  get #offered() {
    return this.game.verdict.offers.map((offer) => offer.tile);
  }

  /**
   * @param {Tile[]} tiles
   * @param {number} step
   */
  #next(tiles, step) {
    this.tile = tiles.at((tiles.findIndex((tile) => tile === this.tile) + step) % tiles.length);
  }

  /**
   * @param {number[]} point
   * @returns {Tile[]}
   */
  #choices(point) {
    const under = this.under(point);
    if (this.erasing) return under ? [under] : [];
    if (this.game.mode !== "free") return under ? [] : byDistance(this.#offered, point, REACH);
    const beside = byDistance(this.game.tiles, point, 2 * REACH).flatMap((tile) =>
      this.shapes.fittings.map((fitting) => composed(tile, fitting)),
    );
    return [
      ...byDistance(
        beside.filter((tile) => tile[0] === this.rot),
        point,
        SNAP,
      ),
      tileAt(this.rot, point),
    ];
  }
}
