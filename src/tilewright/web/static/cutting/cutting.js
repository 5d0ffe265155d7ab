// The dialog that makes laser and print files. Its settings are part of its page's document.
import { button, choice, element, fill, find, make, plural, say, sentence } from "../frame/dom.js";
import { bytesOf, downloadMade } from "../frame/files.js";
import { Job } from "../frame/job.js";
import { Refusal } from "../frame/server.js";
import { meshPicture } from "./mesh.js";

/**
 * @typedef {Record<string, string | boolean>} Form What is in the fields, by their names.
 * @typedef {object} Order
 * @property {string} path The job that makes it.
 * @property {object} request What that needs, besides the settings and the ending.
 * @property {string} stem Of the file's name.
 * @property {boolean} solid
 * @property {boolean} curved
 * @property {Form} usual Settings that suit it.
 */

/** @type {Form} */
const USUAL = {
  machine: "laser",
  depth: "deepest",
  frame: true,
  cut_colour: "#ff0000",
  engrave_colour: "#000000",
  frame_colour: "#0000ff",
};
const LAYOUTS = { "in-place": "in place", apart: "laid apart", shared: "with shared lines" };
const dialog = find("#cutting", HTMLDialogElement);
const fields = /** @type {HTMLInputElement[]} */ ([
  ...dialog.querySelectorAll("#settings [name]:not([type=radio])"),
]);

/**
 * The settings of `cut`, from the fields that apply.
 * @param {Form} form
 */
function settingsOf(form) {
  const stated = fields.filter((field) => !field.closest("[hidden]") && field.name in form);
  const { across, down, ...settings } = Object.fromEntries(
    stated.flatMap(({ name, type }) => {
      const value = form[name];
      const numeric = type === "number" || (name === "depth" && value !== "deepest");
      return value === "" ? [] : [[name, numeric ? Number(value) : value]];
    }),
  );
  return across && down ? { ...settings, sheet: [across, down] } : settings;
}

/**
 * A cutter's lines are too thin to see.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {number} number
 */
function sheetPicture(bytes, number) {
  const style = "<style>path{vector-effect:non-scaling-stroke;stroke-width:1.2px}</style>";
  const text = new TextDecoder().decode(bytes).replace("</svg>", `${style}</svg>`);
  const src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  return make("img", { src, alt: `The lines of sheet ${number + 1}` });
}

/** @param {{pieces: number, sheets: number, layout: keyof LAYOUTS, size: number[], gap: number, neck: number | null, depth: number | null}} made */
function inWords({ pieces, sheets, layout, size, gap, neck, depth }) {
  const frame = `${size.map((x) => Math.round(x)).join(" × ")} mm`;
  return (
    `${plural(pieces, "piece")} ${LAYOUTS[layout]}, on ${plural(sheets, "sheet")}. ` +
    `The puzzle is ${frame}, with a gap of ${Number(gap.toFixed(3))} mm.` +
    (neck ? ` The edge has depth ${depth}, and the narrowest neck is ${neck.toFixed(1)} mm.` : "")
  );
}

/**
 * @param {import("../frame/doc.js").Doc<any>} doc It keeps the form as `cut`.
 * @returns {(order: Order) => void} What opens the dialog.
 */
export function cuttingDialog(doc) {
  const job = new Job();
  /** @type {Order} */
  let order;
  let previewed = "";
  let timer = 0;

  /** @returns {Form} */
  const form = () => ({
    ...USUAL,
    ...order.usual,
    ...doc.now.cut,
    ...(order.solid && { machine: "printer" }),
  });
  const request = (/** @type {string} */ ending) => ({
    ...order.request,
    ending,
    settings: settingsOf(form()),
  });
  const set = (/** @type {Form} */ some) =>
    doc.act(({ cut }) => ({ cut: { ...cut, ...some } }), { quiet: true });
  const setMachine = choice("machine", (machine) => set({ machine }));

  /** @param {string} words */
  function tell(words, mood = "") {
    say(element("made"), words);
    element("made").className = mood;
  }

  /** @param {{ending: string}} asked */
  async function preview(asked) {
    /** @type {Set<string>} */
    const notes = new Set();
    if (!form().across !== !form().down) notes.add("The sheet counts once it has both sides.");
    try {
      await job.run(order.path, { ...asked, preview: true }, ({ sheets, made, note }) => {
        if (note) notes.add(sentence(note));
        if (!sheets) return;
        const picture = asked.ending === ".svg" ? sheetPicture : meshPicture;
        element("preview").replaceChildren(...sheets.map(bytesOf).map(picture));
        element("preview").className = "";
        tell([inWords(made), ...notes].join(" "));
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(sentence(error.message), "bad");
    }
  }

  function show() {
    if (!dialog.open) return;
    const now = form();
    const traits = [now.machine, order.curved ? "curved" : "straight", order.solid || "flat"];
    if (now.frame || (now.base && now.machine === "laser")) traits.push("framed");
    for (const part of dialog.querySelectorAll("[data-for]")) {
      const needs = part.getAttribute("data-for")?.split(" ") ?? [];
      part.toggleAttribute("hidden", !needs.every((need) => traits.includes(need)));
    }
    element("machines").hidden = order.solid;
    setMachine(String(now.machine));
    for (const field of fields) {
      if (field.type === "checkbox") field.checked = Boolean(now[field.name]);
      else fill(field, now[field.name]);
    }
    const asked = request(now.machine === "laser" ? ".svg" : ".stl");
    if (previewed === (previewed = JSON.stringify([asked, !now.across, !now.down]))) return;
    element("preview").className = "stale";
    tell("Drawing it…", "muted");
    job.cancel();
    clearTimeout(timer);
    timer = setTimeout(preview, 200, asked);
  }

  for (const field of fields)
    field.oninput = () =>
      set({ [field.name]: field.type === "checkbox" ? field.checked : field.value });
  for (const each of element("endings").querySelectorAll("button"))
    each.onclick = () => downloadMade(order.path, request(each.value), order.stem);
  button("cutting-close").onclick = () => dialog.close();
  addEventListener("popstate", () => dialog.close());
  dialog.onclose = () => {
    clearTimeout(timer);
    job.cancel();
    document.body.append(element("toast"), element("outage"));
  };
  doc.watch(show);

  return (wanted) => {
    [order, previewed] = [wanted, ""];
    element("preview").replaceChildren();
    dialog.showModal();
    show();
  };
}
