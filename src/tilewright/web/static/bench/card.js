// Challenge cards in the Play tab. A card's pieces are played ones that cannot be lifted.
import { button, select, sentence, toast } from "../frame/dom.js";
import { Job } from "../frame/job.js";
import { derived, shifted } from "./derived.js";
import { doc } from "./work.js";

/** @typedef {import("./work.js").Placed} Placed */

const SECONDS = 30;
export const dealing = new Job();

/** @param {Placed} piece */
export const isDealt = (piece) => Boolean(piece[3]);
/**
 * That of the card that is being played; 0 if there is none.
 * @param {Placed[]} placed
 */
export const levelOf = (placed) => placed.find(isDealt)?.[3] ?? 0;

button("deal").onclick = () => {
  const [key, wanted] = [derived.key, Number(select("card-level").value)];
  const start = Math.floor(Math.random() * 1e9);
  const request = { puzzle: derived.facts.puzzle, level: wanted, start, seconds: SECONDS };
  return dealing.run("card", request, ({ givens, level, note }) => {
    if (note) toast(sentence(note));
    if (!givens || key !== derived.key) return;
    if (!givens.length) toast("This puzzle has just one solution as it stands.");
    else if (level !== wanted)
      toast(`No card of level ${wanted} was found. This is of level ${level}.`);
    const placed = givens.map((/** @type {Placed} */ [name, cells]) => [
      name,
      shifted(cells, -1),
      null,
      level,
    ]);
    doc.act(() => ({ placed }));
  });
};
button("put-away").onclick = () => doc.act(() => ({ placed: [] }));
