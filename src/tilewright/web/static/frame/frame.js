// What every page has: the current link, the theme, and the toast.
import { find } from "./dom.js";
import { recall, remember } from "./store.js";

const root = document.documentElement;
root.dataset.theme = recall("theme", "");

for (const link of document.querySelectorAll("header nav a")) {
  if (link.getAttribute("href") === `/${location.pathname.split("/")[1]}`) {
    link.setAttribute("aria-current", "page");
  }
}

const system = matchMedia("(prefers-color-scheme: dark)");
system.onchange = () => dispatchEvent(new Event("theme"));
find("#theme", HTMLElement).onclick = () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : system.matches;
  root.dataset.theme = dark ? "light" : "dark";
  remember("theme", root.dataset.theme);
  dispatchEvent(new Event("theme"));
};

find("#toast button", HTMLElement).onclick = () => (find("#toast", HTMLElement).hidden = true);
