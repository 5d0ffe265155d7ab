// How a puzzle comes to the bench: by the address, as a new one, or from a file.
import { sentence, toast } from "../frame/dom.js";
import { uploadOf } from "../frame/files.js";
import { Refusal, ask } from "../frame/server.js";
import { recall } from "../frame/store.js";
import { askForFormat, showCover } from "./cover.js";
import { onShelved, passing, problemsOf, shelve, shelveFile, shelved } from "./shelf.js";
import { doc, partOf, withPart, workOf } from "./work.js";

/**
 * @typedef {import("./work.js").Work} Work
 * @typedef {import("./shelf.js").State} State
 */

const TABS = ["draw", "solve", "play"];
const SOLIDS = ["cube", "prism", "sphere", "rhombic", "tetra-octa"];
/** @type {Record<string, number[]>} */
const BOXES = { square: [6, 4], cube: [3, 3, 3], hex: [5, 4], prism: [2, 2, 2], sphere: [3, 3, 2] };

export const today = () =>
  new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/**
 * @param {object} puzzle The data of its file.
 * @param {Partial<Work>} more
 */
const drafted = async (puzzle, more = {}) =>
  workOf({ ...(await ask("draft", { puzzle })), ...more });

/** @type {(now: Work) => State} */
const begun = (now) => ({ now, past: [], future: [] });

/** @type {(state: State, tab?: string) => State} */
const inTab = (state, tab = state.now.tab) => ({ ...state, now: { ...state.now, tab } });

/** @param {string} grid */
async function blank(grid) {
  const box = BOXES[grid] ?? (SOLIDS.includes(grid) ? [1, 1, 1] : [4, 3]);
  const puzzle = { grid, board: { box }, piece: [{ name: "A", cells: [] }] };
  return begun(await drafted(puzzle, { target: "piece-0" }));
}

/**
 * Each day of a calendar has a game of its own.
 * @param {string} name
 * @param {string} day
 */
async function fromCatalog(name, day) {
  const { puzzle, aim: asked } = await ask("named", { name });
  const aim = Object.entries(asked).flat().join(" ");
  const date = puzzle.board.labels ? day || today() : "";
  const id = `${name} ${date}`;
  return (
    shelved(id) ?? begun(await drafted(puzzle, { id, subject: name, catalog: name, date, aim }))
  );
}

/**
 * @param {string} file
 * @param {number} problem
 */
async function fromFile(file, problem) {
  const id = `${file}-${problem}`;
  const found = shelved(id);
  if (found) return found;
  const { puzzle, error = "That puzzle is not kept in this browser." } =
    problemsOf(file)[problem] ?? {};
  if (!puzzle) throw new Refusal(error);
  return begun(await drafted(puzzle, { id, file, problem }));
}

/** @param {string | null} text */
function dateIn(text) {
  if (text === "today" || text === "") return today();
  const real =
    /^\d{4}-\d\d-\d\d$/.test(text ?? "") &&
    new Date(`${text}T12:00Z`).toJSON()?.startsWith(text ?? "");
  if (text && !real) toast(`"${text}" is not a date such as 2026-12-25, so this is today's.`);
  return text === null ? "" : real ? text : today();
}

/** @param {URL} address */
async function addressed({ searchParams: query }) {
  const [grid, name, id] = ["new", "puzzle", "doc"].map((key) => query.get(key));
  const own = passing();
  if (grid)
    return (
      (own?.draft.grid === grid && !own.catalog && !own.file && shelved(own.id)) || blank(grid)
    );
  if (name) return fromCatalog(name, dateIn(query.get("date")));
  const [file, problem] = id?.split("-") ?? [];
  return id ? (shelved(id) ?? fromFile(file, Number(problem))) : undefined;
}

/** Shows what the address names, or else the last puzzle. */
export function arrive() {
  const asked = new URL(location.href);
  const tab = TABS.find((each) => `#${each}` === asked.hash);
  const tried = (/** @type {URL} */ address) =>
    addressed(address).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (address === asked) toast(sentence(error.message));
      return undefined;
    });
  doc.open(async () => {
    await migrate();
    const last = new URL(recall("bench.last", "/bench"), asked);
    return inTab((await tried(asked)) ?? (await tried(last)) ?? (await blank("square")), tab);
  });
}

onShelved(
  () => doc.now.id,
  () => {
    const theirs = shelved(doc.now.id);
    const [was, is] = [doc.now, theirs?.now].map((work) =>
      JSON.stringify([work?.name, work?.description, work?.draft, work?.date, work?.placed]),
    );
    if (theirs && was !== is) doc.open(async ({ tab }) => inTab(theirs, tab), { heard: true });
  },
);

/** @param {string} grid */
export const openBlank = (grid) => doc.open(() => blank(grid), { navigate: true });

/** @param {number} problem */
export const openProblem = (problem) =>
  doc.open(async ({ file, tab }) => inTab(await fromFile(file, problem), tab), { navigate: true });

/** @param {string} date */
export function openDay(date) {
  if (doc.now.catalog)
    return doc.open(async ({ catalog, tab }) =>
      catalog ? inTab(await fromCatalog(catalog, date), tab) : null,
    );
  doc.act(
    (work) => {
      // A saved calendar has its day blocked.
      const marks = Object.entries(work.draft.parts[0].marks ?? {});
      const freed = marks.map(([key, { state, ...mark }]) => [
        key,
        mark.label && state === "blocked" ? mark : { state, ...mark },
      ]);
      const baked =
        !work.date && marks.some(([, { label, state }]) => label && state === "blocked");
      const games = { ...work.games, [work.date]: work.placed };
      const board = baked
        ? withPart(work, "board", { marks: Object.fromEntries(freed), written: undefined })
        : { games };
      return {
        ...board,
        changed: true,
        date,
        placed: games[date] ?? [],
        packing: null,
        solution: 0,
      };
    },
    { merge: "date" },
  );
}

/**
 * @param {File} chosen
 * @param {string} [format]
 */
export function openFile(chosen, format) {
  doc.open(
    async () => {
      const upload = { ...(await uploadOf(chosen)), format, asking: true };
      const answer = await ask("open", upload);
      if (answer.formats)
        askForFormat(chosen.name, answer.formats, (name) => openFile(chosen, name));
      if (answer.cover) showCover(upload);
      if (!answer.puzzle) return null;
      /** @type {{puzzle: object, problems: import("./shelf.js").Problem[], notes: string[]}} */
      const { puzzle, problems, notes } = answer;
      toast(notes.map(sentence).join("\n"));
      const first = problems.findIndex((each) => each.puzzle);
      return problems.length > 1
        ? fromFile(shelveFile(problems), first)
        : begun(await drafted(puzzle, { changed: true }));
    },
    { navigate: true },
  );
}

/** Takes over what the first release kept: puzzles as their files' data, and one game. */
async function migrate() {
  const old = recall("bench.history", /** @type {any} */ (null));
  if (!old || recall("bench.last", "")) return;
  const { id, subject } = workOf({});
  /** @param {object[]} puzzles One that the release stored but could not show is left out. */
  const convert = (puzzles) =>
    Promise.all(
      puzzles.map((puzzle) =>
        drafted(puzzle, { id, subject, changed: true }).catch((error) =>
          error instanceof Refusal ? [] : Promise.reject(error),
        ),
      ),
    ).then((works) => works.flat());
  const [[work], past, future] = await Promise.all([[old.now], old.past, old.future].map(convert));
  if (!work) return;
  const game = recall("bench.play", { puzzle: "", placed: [] });
  const played = game.puzzle === JSON.stringify({ ...old.now, name: undefined });
  const target = partOf(work, `piece-${recall("bench.target", 0)}`).id;
  shelve({ now: { ...work, target, placed: played ? game.placed : [] }, past, future });
}
