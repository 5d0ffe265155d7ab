// From the game to a scene: colours, letters and outlines.
import { pathOf } from "./painter.js";

const LETTERS = "ΓΔΘΛΞΠΣΦΨ";
const METATILE_COLOURS = [
  "#f2a63b",
  "#72c3ec",
  "#4cc0a0",
  "#f7e26f",
  "#9db8e8",
  "#ee8a63",
  "#dd8fbb",
  "#bfe8cf",
  "#d9d2f7",
];
const UNKNOWN = "#cfccc5";

/** @param {number} probability */
export function percent(probability) {
  if (probability > 0 && probability < 0.005) return "<1%";
  return probability < 1 && probability > 0.995 ? ">99%" : `${Math.round(100 * probability)}%`;
}

export class Looks {
  /** @param {{straight: number[][], curved: number[][], rims: Record<string, number[][]>, colours: string[], metatiles: string[]}} shapes */
  constructor(shapes) {
    this.shapes = shapes;
    this.outlines = { straight: pathOf(shapes.straight), curved: pathOf(shapes.curved) };
    this.rims = Object.fromEntries(
      Object.entries(shapes.rims).map(([key, rim]) => [key, pathOf(rim)]),
    );
  }

  /**
   * @param {import("./game.js").Game} game
   * @param {{colour: string, curved: boolean}} style
   * @returns {import("./painter.js").Scene}
   */
  scene({ history, verdict, insight, mode, supertiles }, { colour, curved }) {
    const { tiles, odds } = history.now;
    const marks = tiles.map((tile, n) => {
      if (colour === "rotation") return [this.shapes.colours[tile[0]], ""];
      const [chance, type] = [odds[n], this.shapes.metatiles.indexOf(verdict.metatiles[n] ?? "")];
      if (colour === "metatile")
        return type < 0 ? [UNKNOWN, ""] : [METATILE_COLOURS[type], LETTERS[type]];
      return chance === null
        ? [UNKNOWN, ""]
        : [`color-mix(in oklab, #72c3ec ${100 * chance}%, #f2843b)`, percent(chance)];
    });
    const known = supertiles && insight ? insight.supertiles : [];
    return {
      tiles,
      colours: marks.map(([fill]) => fill),
      letters: marks.map(([, letter]) => letter),
      shape: curved ? this.outlines.curved : this.outlines.straight,
      offers: verdict.offers,
      odds: mode === "guided",
      supertiles: known.map(([level, gamma, pose]) => ({
        level,
        pose,
        shape: this.rims[`${level}${gamma ? "G" : ""}`],
      })),
    };
  }
}
