// What the panel says of the figure.
import { button, element, plural } from "../frame/dom.js";

/** @type {Record<string, string>} */
const MODES = {
  free: "Put tiles anywhere. They snap to a neighbour when close.",
  local: "Any tile that fits edge to edge. You can paint yourself into a corner.",
  guided: "Only tiles that still lead to a tiling of the whole plane.",
};

/** @param {import("./game.js").Game} game */
export function showStatus({ mode, tiles, verdict, insight, history, busy }) {
  const forced = verdict.offers.filter((offer) => offer.forced).length;
  const say = (/** @type {string} */ id, /** @type {number | undefined} */ count) => {
    element(id).textContent =
      mode === "free" && id !== "tiles" ? "–" : (count?.toLocaleString("en") ?? "–");
  };
  element("about").textContent = MODES[mode];
  element("panel").ariaBusy = String(busy);
  button("undo").disabled = !history.past.length;
  button("redo").disabled = !history.future.length;
  say("tiles", tiles.length);
  if (busy) return;
  say("offers", verdict.offers.length);
  say("worlds", insight?.worlds);
  button("fill").disabled = !forced;
  button("fill").textContent = forced
    ? `Fill all forced tiles (${forced})`
    : "Fill all forced tiles";
  element("patch").textContent = insight ? patchNote(insight, Boolean(verdict.legal)) : "";

  const dead = verdict.legal === false;
  const fault = verdict.locallyLegal
    ? "Dead end. These tiles fit, but no tiling of the plane contains them all."
    : "Some tiles overlap, or meet in a way that Spectres cannot.";
  element("notice").hidden = !dead && !verdict.error;
  element("fault").textContent = verdict.error
    ? `No offers: ${verdict.error}. Free mode takes any figure.`
    : fault;
  button("back").hidden = !dead || !verdict.legalPart?.length;
  button("back").textContent =
    `Take back ${plural(tiles.length - (verdict.legalPart?.length ?? 0), "tile")}`;
}

/**
 * @param {import("./game.js").Insight} insight
 * @param {boolean} legal
 */
function patchNote({ worlds, patch, capped }, legal) {
  return [
    `Worlds: the ways this figure fits in a patch of ${plural(patch, "tile")}.`,
    capped ? "The patch is at its cap, and too small for a figure this wide." : "",
    legal && !worlds ? "It is not in this patch, yet it is in every tiling." : "",
  ].join(" ");
}
