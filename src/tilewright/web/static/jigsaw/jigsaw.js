// The fractal designer: search as the form changes, choose a puzzle, and cut it.
import { cuttingDialog } from "../cutting/cutting.js";
import { Doc } from "../frame/doc.js";
import {
  button,
  element,
  fill,
  find,
  keyed,
  make,
  onKeys,
  plural,
  say,
  sentence,
} from "../frame/dom.js";
import { Job, watch } from "../frame/job.js";
import { Refusal } from "../frame/server.js";
import { recall } from "../frame/store.js";

/**
 * @typedef {import("../cutting/cutting.js").Form} Form
 * @typedef {{family: Form, chosen: string, wanted: number, cut: Form}} Design With how many to list.
 * @typedef {{name: string, solutions: number, difficulty: number, pieces: number, picture: string, placed: unknown[]}} Jigsaw
 */

/** @type {Record<string, string>} */
const BOUNDS = {
  max_solutions: "solutions",
  min_pieces: "pieces at least",
  max_pieces: "pieces at most",
  max_copies: "copies",
};
/** @type {Record<string, string>} */
const SIDES = { triangle: "6", hexagon: "2", rhombus: "4" };
const PAGE = 24;
const MOST_SOUGHT = 480; // to find one that an address names
const SECONDS = 60;
const LONG = 540; // for a search that was asked for again
const fields = /** @type {HTMLInputElement[]} */ ([
  ...element("family").querySelectorAll("input, select"),
]);
/** @param {HTMLInputElement} field */
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const USUAL = Object.fromEntries(fields.map((field) => [field.id, valueOf(field)]));

/** The first release kept each field as its value and whether it was ticked. */
function released() {
  /** @type {Record<string, [string, boolean]>} */
  const form = recall("jigsaw.form", {});
  const kept = (/** @type {string[]} */ ids) =>
    Object.fromEntries(
      ids.filter((id) => form[id]).map((id) => [id, form[id][Number(form[id][0] === "on")]]),
    );
  const family = { ...USUAL, ...kept(Object.keys(USUAL)) };
  return {
    family,
    chosen: recall("jigsaw.chosen", ""),
    wanted: PAGE,
    cut: kept(["depth", "size", "gap", "kerf", "base"]),
  };
}

/** @param {Design} design */
function addressOf({ family, chosen }) {
  const unusual = Object.entries(family).filter(([id, value]) => value !== USUAL[id]);
  const query = new URLSearchParams(unusual.map(([id, value]) => [id, String(value)]));
  if (chosen) query.set("kinds", chosen);
  return query.size ? `/jigsaw?${query}` : "/jigsaw";
}

const doc = new Doc("jigsaw.session", /** @type {Design} */ (released()), {
  title: () => "Fractal jigsaw designer",
  address: addressOf,
});
const openCutting = cuttingDialog(doc);
const search = new Job();
/**
 * `seed` is set if the sets are too many to list, and are searched for.
 * @typedef {{key: string, jigsaws: Jigsaw[], passed: number, words: string, stopped: boolean, seed?: number}} Found
 */
/** @type {Found} */
let found = { key: "", jigsaws: [], passed: 0, words: "", stopped: false };

/** @param {Form} family */
function requestOf({ board, side, sizes, dots, bridged, ...bounds }) {
  const stated = Object.entries(bounds).flatMap(([id, value]) =>
    value ? [[id, Number(value)]] : [],
  );
  return {
    board,
    sizes,
    dots,
    bridged,
    side: side ? Number(side) : null,
    bounds: Object.fromEntries(stated),
  };
}

/** @param {{found: number, passed: number, reachable: Record<string, number> | null}} tally */
function summary({ found, passed, reachable }) {
  if (passed)
    return `${passed.toLocaleString("en")} of ${plural(found, "puzzle")} pass the filters.`;
  if (!reachable) return "No set of these pieces fills the board. Try more sizes, or allow holes.";
  const limits = Object.entries(BOUNDS).map(([key, words]) => `${reachable[key]} ${words}`);
  return `None of ${plural(found, "puzzle")} passes. The tightest that any one filter may be: ${limits.join("; or ")}.`;
}

/**
 * @param {Found} own
 * @param {{jigsaw?: Jigsaw, searched?: string | null}} message
 * @param {number} seed
 */
function hearSearch(own, { jigsaw, searched }, seed) {
  own.seed = seed + 1;
  if (jigsaw && !own.jigsaws.some(({ name }) => name === jigsaw.name)) own.jigsaws.push(jigsaw);
  own.stopped = searched !== undefined;
  const some = `A search has found ${plural(own.jigsaws.length, "puzzle")}.`;
  own.words = `There are too many sets to list. ${some} ${sentence(searched ?? "")}`;
  if (own === found) show(doc.now);
}

/** Asks for the next page. */
async function list() {
  const own = found;
  const start = own.seed ?? own.jigsaws.length;
  let next = start;
  try {
    await search.run(
      "jigsaws",
      { ...requestOf(doc.now.family), start, seconds: own.seed ? LONG : SECONDS },
      (message) => {
        if (message.searching || "searched" in message || own.seed)
          return hearSearch(own, message, start);
        if (message.jigsaw) own.jigsaws[next++] = message.jigsaw;
        if ("found" in message)
          [own.words, own.passed, next] = [summary(message), message.passed, start];
      },
    );
  } catch (error) {
    own.stopped = true;
    own.words = error instanceof Refusal ? sentence(error.message) : "Stopped.";
  }
  if (own === found) show(doc.now);
}

/** @param {Jigsaw} jigsaw */
const sourceOf = ({ picture }) => `data:image/svg+xml,${encodeURIComponent(picture)}`;

/** @param {string} name */
function choose(name) {
  doc.act(() => ({ chosen: name }));
  button("cut").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

/** @param {Jigsaw} jigsaw */
function card(jigsaw) {
  const { name, solutions, difficulty, pieces } = jigsaw;
  const node = make(
    "button",
    { className: "card", title: name, onclick: () => choose(name) },
    make("img", { src: sourceOf(jigsaw), alt: "" }),
    make("b", {}, `Difficulty ${Math.round(difficulty).toLocaleString("en")}`),
    make("span", {}, `${plural(pieces, "piece")}, ${plural(solutions, "solution")}`),
  );
  return { node, update: () => void (node.ariaPressed = String(name === chosenOne()?.name)) };
}

const chosenOne = () =>
  found.jigsaws.find(({ name }) => !doc.now.chosen || name === doc.now.chosen);

/** @param {Design} design */
function show({ family, wanted, chosen }) {
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = Boolean(family[field.id]);
    else fill(field, family[field.id]);
  }
  const key = JSON.stringify(family);
  if (key !== found.key) {
    search.cancel();
    found = { key, jigsaws: [], passed: Infinity, words: "", stopped: false };
  }
  const { jigsaws, passed, words, stopped } = found;
  const enough = chosenOne() ? wanted : Math.max(wanted, MOST_SOUGHT);
  if (jigsaws.length < Math.min(enough, passed) && !stopped && !search.busy) list();
  say(element("found"), words);
  say(element("choose"), found.seed ? "2. Choose" : "2. Choose, hardest first");
  keyed(element("jigsaws"), jigsaws, ({ name }) => key + name, card);
  button("more").hidden = search.busy || stopped || jigsaws.length >= passed;
  button("again").hidden = !stopped;
  say(button("again"), found.seed ? "Search for more" : "Search again");
  const [one, picture] = [chosenOne(), find("#picture", HTMLImageElement)];
  const missing =
    chosen && !search.busy ? "The one that the address names is not among these." : "";
  button("cut").disabled = picture.hidden = !one;
  if (one) picture.src = sourceOf(one);
  say(element("kinds"), one ? `Kinds ${one.name.replaceAll(",", ", ")}.` : missing);
}

/**
 * Takes the design that the address names. Without one, a new visit goes on with the last.
 * @param {Event} [travelled]
 */
function arrive(travelled) {
  const query = new URLSearchParams(location.search);
  const stated = (/** @type {string} */ id) => {
    const text = query.get(id);
    return text === null ? USUAL[id] : typeof USUAL[id] === "boolean" ? text === "true" : text;
  };
  const family = Object.fromEntries(fields.map(({ id }) => [id, stated(id)]));
  const named = { family, chosen: query.get("kinds") ?? "" };
  const differs =
    (query.size || travelled) && addressOf({ ...doc.now, ...named }) !== addressOf(doc.now);
  doc.act(() => (differs ? named : null));
}

for (const field of fields) {
  field.onchange = () => {
    const changes = {
      [field.id]: valueOf(field),
      ...(field.id === "board" && { side: SIDES[field.value] }),
    };
    doc.act(({ family }) => ({ family: { ...family, ...changes }, chosen: "", wanted: PAGE }), {
      navigate: true,
    });
  };
}
button("more").onclick = () => doc.look({ wanted: found.jigsaws.length + PAGE });
button("again").onclick = () => {
  Object.assign(found, { stopped: false, words: "" });
  show(doc.now);
};
button("cut").onclick = () => {
  const request = {
    ...requestOf(doc.now.family),
    name: chosenOne()?.name,
    placed: chosenOne()?.placed,
  };
  const usual = { gap: "0.3", kerf: "0.15" };
  openCutting({ path: "jigsaw-file", request, stem: "jigsaw", solid: false, curved: true, usual });
};
const keys = doc.controls();
onKeys(() => keys);
watch(element("work"), [search]);
doc.watch(show);
addEventListener("popstate", arrive);
arrive();
