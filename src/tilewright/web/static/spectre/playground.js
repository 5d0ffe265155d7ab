// The Spectre playground: wiring the controls to the game.
import {
  button,
  choice,
  element,
  find,
  input,
  onKeys,
  select,
  themed,
  toast,
} from "../frame/dom.js";
import { ask, download, upload } from "../frame/server.js";
import { recall, remember } from "../frame/store.js";
import { Viewport } from "../frame/viewport.js";
import { Game } from "./game.js";
import { centre } from "./geometry.js";
import { Hand } from "./hand.js";
import { Looks, percent } from "./looks.js";
import { Painter } from "./painter.js";
import { showStatus } from "./status.js";

const shapes = await ask("spectre/shapes");
const game = new Game();
const hand = new Hand(game, shapes);
const looks = new Looks(shapes);
/** @type {import("../frame/viewport.js").Camera | null} */
const camera = recall("spectre.camera", null);
const view = new Viewport(find("canvas", HTMLCanvasElement), camera ?? { x: 0, y: 0, scale: 30 });
const painter = new Painter(view);
const style = recall("spectre.style", { colour: "rotation", curved: false, supertiles: false });
const offerInHand = () => game.verdict.offers.find((offer) => offer.tile === hand.tile);
const fit = () => view.fit((game.tiles.length ? game.tiles : [[0, 0, 0, 0, 0]]).map(centre), 8);

function showHand() {
  const { tile, erasing } = hand;
  const offer = offerInHand();
  painter.haunt(tile ? { tile, colour: erasing ? themed("bad") : shapes.colours[tile[0]] } : null);
  button("erase").ariaPressed = String(erasing);
  button("place").disabled = !tile;
  button("place").textContent = erasing ? "Remove" : "Place";
  button("rotate").textContent = game.mode === "free" ? "Rotate" : "Next";
  let hint =
    game.tiles.length < 2 && game.mode !== "free"
      ? "Each dot is a tile you can add. Pick one."
      : "";
  if (erasing) hint = "Pick a tile to erase it.";
  else if (offer && game.mode === "guided") {
    hint = offer.forced
      ? "Forced: every tiling has this tile here."
      : `Here in ${percent(offer.probability)} of the figure's occurrences.`;
  }
  element("hint").textContent = hint;
}

game.onChange = () => {
  showStatus(game);
  painter.show(looks.scene(game, style));
  if (!offerInHand()) hand.pointAt(hand.point);
  showHand();
};

function act() {
  const { tile } = hand;
  if (!tile) return;
  const done = hand.erasing
    ? game.erase(tile)
    : game.become([...game.tiles, tile], offerInHand()?.probability);
  done.catch(toast);
}

/** @param {() => void} change */
const moving = (change) => () => {
  change();
  if (hand.tile) view.reveal(centre(hand.tile));
  showHand();
};

/** @param {() => void} change */
const changing = (change) => () => {
  change();
  remember("spectre.style", style);
  game.supertiles = style.supertiles;
  game.refresh().catch(toast);
};

/** @param {number[][]} tiles */
function replaceWith(tiles) {
  if (tiles.length > shapes.most) setMode((game.mode = "free"));
  hand.erasing = false;
  const done = game.become(tiles);
  fit();
  return done;
}

view.onHover = (/** @type {number[]} */ point) => {
  hand.pointAt(point);
  showHand();
};
// A finger hides what it touches, so its first tap shows a tile and the second places it.
view.onTap = (/** @type {number[]} */ point, /** @type {boolean} */ touch) => {
  const shown = hand.tile?.join();
  if (touch || !hand.tile) view.onHover(point);
  if (!touch || hand.erasing || hand.tile?.join() === shown) act();
};
view.onMove = () => {
  painter.moved();
  remember("spectre.camera", view.camera);
};

const setMode = choice("mode", (mode) => changing(() => (game.mode = mode))());
const actions = {
  place: act,
  rotate: moving(() => hand.rotate()),
  erase: moving(() => {
    hand.erasing = !hand.erasing;
    hand.pointAt(null);
  }),
  undo: changing(() => game.history.undo()),
  redo: changing(() => game.history.redo()),
  fit,
  fill: () => game.fillForced().catch(toast),
  back: () => game.become(game.verdict.legalPart ?? []).catch(toast),
  restart: () => replaceWith([[0, 0, 0, 0, 0]]).catch(toast),
  open: () =>
    upload("spectre/open", ".json")
      .then(({ tiles }) => replaceWith(tiles))
      .catch(toast),
  save: () => download("spectre/export", { tiles: game.tiles }, "spectre.json").catch(toast),
};
for (const [id, action] of Object.entries(actions)) button(id).onclick = action;

onKeys(() => ({
  ...view.keys,
  Enter: () => {
    if (!hand.tile) hand.pointAt([view.camera.x, view.camera.y]);
    act();
  },
  n: moving(() => hand.walk(1)),
  p: moving(() => hand.walk(-1)),
  r: actions.rotate,
  R: moving(() => hand.rotate(-1)),
  e: actions.erase,
  f: actions.fill,
  0: fit,
  "^z": actions.undo,
  "^+z": actions.redo,
  "^y": actions.redo,
}));

select("colour").value = style.colour;
select("colour").onchange = changing(() => (style.colour = select("colour").value));
for (const key of /** @type {const} */ (["curved", "supertiles"])) {
  input(key).checked = style[key];
  input(key).onchange = changing(() => (style[key] = input(key).checked));
}
select("export").onchange = () => {
  const ending = select("export").value;
  const data = { tiles: game.tiles, ending, edges: style.curved ? "curved" : "straight" };
  download("spectre/export", data, `spectre${ending}`).catch(toast);
  select("export").value = "";
};
select("sample").onchange = () => {
  const data = { side: Number(select("sample").value), seed: Math.floor(Math.random() * 1e9) };
  ask("spectre/patch", data)
    .then(({ tiles }) => replaceWith(tiles))
    .catch(toast);
  select("sample").value = "";
};

setMode(game.mode);
if (!camera) fit();
changing(() => {})();
