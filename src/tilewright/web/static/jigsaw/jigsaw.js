// The fractal designer: search as the form changes, choose a puzzle, preview it and download it.
import { button, element, input, make, plural, select, toast } from "../frame/dom.js";
import { Job, blobOf, fetchFile, watch } from "../frame/job.js";
import { recall, remember } from "../frame/store.js";

/** @type {Record<string, string>} */
const BOUNDS = {
  max_solutions: "solutions",
  min_pieces: "pieces at least",
  max_pieces: "pieces at most",
  max_copies: "copies",
};
/** @type {Record<string, number>} */
const SIDES = { triangle: 6, hexagon: 2, rhombus: 4 };
const [search, preview, file] = [new Job(), new Job(), new Job()];
const fields = [select("board"), ...document.querySelectorAll("input")];
let chosen = recall("jigsaw.chosen", "");

/** @param {string[]} ids */
const numbers = (ids) =>
  Object.fromEntries(
    ids.filter((id) => input(id).value).map((id) => [id, Number(input(id).value)]),
  );

function family() {
  const [dots, bridged] = [input("dots").checked, input("bridged").checked];
  return {
    board: select("board").value,
    sizes: input("sizes").value,
    dots,
    bridged,
    ...numbers(["side"]),
    bounds: numbers(Object.keys(BOUNDS)),
  };
}

/** @param {string} ending */
function order(ending) {
  const laser = { ...numbers(["kerf"]), base: input("base").checked };
  return {
    ...family(),
    name: chosen,
    ending,
    settings: { ...numbers(["depth", "size", "gap"]), ...(ending === ".stl" ? {} : laser) },
  };
}

/** @param {string} words */
function notice(words) {
  Object.assign(element("notice"), { hidden: !words, textContent: words });
}

function showPreview() {
  const { settings, ...rest } = order(".svg");
  const stroke = Number(input("size").value) / 450 || 0.4;
  notice("");
  preview
    .run("jigsaw-file", { ...rest, settings: { ...settings, stroke } }, ({ file, neck, note }) => {
      if (note) notice(note);
      if (!file) return;
      URL.revokeObjectURL(element("preview").getAttribute("src") ?? "");
      element("preview").setAttribute("src", URL.createObjectURL(blobOf(file, "image/svg+xml")));
      element("neck").textContent =
        `Kinds ${chosen.replaceAll(",", ", ")}. The narrowest neck is ${neck.toFixed(1)} mm.`;
    })
    .catch((error) => error.name === "AbortError" || notice(error.message));
}

/** @param {string} name */
function choose(name) {
  remember("jigsaw.chosen", (chosen = name));
  for (const card of element("jigsaws").querySelectorAll("button"))
    card.ariaPressed = String(card.value === name);
  element("cutting").hidden = false;
  showPreview();
}

/** @param {{name: string, solutions: number, difficulty: number, pieces: number, picture: string}} jigsaw */
function card({ name, solutions, difficulty, pieces, picture }) {
  return make(
    "button",
    {
      className: "card",
      value: name,
      title: name,
      ariaPressed: "false",
      onclick: () => choose(name),
    },
    make("img", { src: `data:image/svg+xml,${encodeURIComponent(picture)}`, alt: "" }),
    make("b", {}, `Difficulty ${Math.round(difficulty).toLocaleString("en")}`),
    make("span", {}, `${plural(pieces, "piece")}, ${plural(solutions, "solution")}`),
  );
}

/** @param {{found: number, passed: number, reachable: Record<string, number> | null}} tally */
function summary({ found, passed, reachable }) {
  if (passed)
    return `${passed.toLocaleString("en")} of ${plural(found, "puzzle")} pass the filters.`;
  if (!reachable) return "No set of these pieces fills the board. Try more sizes, or allow holes.";
  const limits = Object.entries(BOUNDS).map(([key, words]) => `${reachable[key]} ${words}`);
  return `None of ${plural(found, "puzzle")} passes. The tightest that any one filter may be: ${limits.join("; or ")}.`;
}

async function list(start = 0) {
  const cards = element("jigsaws");
  let passed = 0;
  button("more").hidden = true;
  if (!start) {
    cards.replaceChildren();
    element("found").textContent = "";
    element("cutting").hidden = true;
  }
  await search.run("jigsaws", { ...family(), start }, (message) => {
    if (message.jigsaw) cards.append(card(message.jigsaw));
    if (message.found === undefined) return;
    element("found").textContent = summary(message);
    passed = message.passed;
  });
  const names = [...cards.querySelectorAll("button")].map(({ value }) => value);
  button("more").hidden = names.length >= passed;
  if (!start && names.length) choose(names.includes(chosen) ? chosen : names[0]);
}

/** @param {Error} error */
function failed(error) {
  if (error.name !== "AbortError") element("found").textContent = error.message;
  else if (!search.busy)
    element("found").textContent = "Stopped. Change a setting to search again.";
}

/** @type {Record<string, [string, boolean]>} */
const kept = recall("jigsaw.form", {});
for (const field of fields) {
  if (kept[field.id])
    Object.assign(field, { value: kept[field.id][0], checked: kept[field.id][1] });
}
addEventListener("change", () => {
  remember(
    "jigsaw.form",
    Object.fromEntries(fields.map((x) => [x.id, [x.value, "checked" in x && x.checked]])),
  );
});
addEventListener("submit", (event) => event.preventDefault());
select("board").onchange = () => (input("side").value = String(SIDES[select("board").value]));
element("family").onchange = () => list().catch(failed);
element("cutting").onchange = showPreview;
button("more").onclick = () => list(element("jigsaws").children.length).catch(failed);
for (const each of element("downloads").querySelectorAll("button")) {
  each.onclick = () =>
    fetchFile(file, "jigsaw-file", order(each.value), `jigsaw${each.value}`).catch(toast);
}
watch(element("work"), [search, file]);
list().catch(failed);
