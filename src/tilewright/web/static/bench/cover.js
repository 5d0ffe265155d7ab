// Files that bring no board: an exact-cover problem, and one whose format is in doubt.
import { element, make, plural, say, sentence } from "../frame/dom.js";
import { Refusal } from "../frame/server.js";
import { dialog, job, show } from "./dialog.js";

const SECONDS = 20;

/**
 * @param {string} name
 * @param {[string, string][]} formats Each with its title.
 * @param {(format: string) => void} chosen
 */
export function askForFormat(name, formats, chosen) {
  const choices = formats.map(([format, title]) =>
    make(
      "button",
      { onclick: () => (dialog.close(), chosen(format)) },
      sentence(title).slice(0, -1),
    ),
  );
  show(name, "This could be read in more than one way. Which is it?", ...choices);
}

/** @param {{name: string}} upload */
export async function showCover(upload) {
  show(upload.name, "Reading it…");
  let size = "";
  const tell = (/** @type {string} */ words) => say(element("cover-words"), `${size} ${words}`);
  try {
    await job.run(
      "cover",
      { ...upload, seconds: SECONDS },
      ({ items, options, solution, number, cheapest, cost, total, complete }) => {
        if (options !== undefined) {
          size = `An exact-cover problem of ${plural(items, "item")} and ${plural(options, "option")}.`;
          show(upload.name, `${size} Searching…`);
        }
        if (cheapest) {
          const title = make("summary", {}, `The cheapest solution costs ${cost}`);
          element("cover-body").append(
            make("details", { open: true }, title, make("pre", {}, cheapest.join("\n"))),
          );
        }
        if (solution) {
          const title = make("summary", {}, `Solution ${number + 1}`);
          element("cover-body").append(
            make("details", { open: !number }, title, make("pre", {}, solution.join("\n"))),
          );
        }
        if (total)
          tell(
            `It has ${complete ? "" : "at least "}${total} solution${total === "1" ? "" : "s"}.`,
          );
      },
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(sentence(error.message));
  }
}
