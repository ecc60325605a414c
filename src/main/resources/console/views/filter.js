// One filter's page: its tabs, and deleting it.
import { filterPath, get, send } from "../api.js";
import { confirmed } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { note, page, stack } from "../ui/parts.js";
import { Slot } from "../ui/slot.js";
import { changeTab } from "./change.js";
import { checkTab } from "./check.js";
import { overviewTab } from "./overview.js";
import { rulesTab } from "./rules.js";
import { sampleTab } from "./sample.js";
import { sourcesTab } from "./sources.js";
import { uploadTab } from "./upload.js";

/** @typedef {{path: string, label: string, draw: (stats: Stats) => Node, only?: Stats["kind"]}} Tab */

/** @type {Tab} */
const OVERVIEW = { path: "", label: "Overview", draw: overviewTab };

/** @type {Tab[]} */
const TABS = [
  OVERVIEW,
  { path: "check", label: "Check", draw: checkTab },
  { path: "change", label: "Add and remove", draw: changeTab },
  { path: "upload", label: "Upload", draw: uploadTab },
  { path: "rules", label: "Rules", draw: rulesTab, only: "blacklist" },
  { path: "sources", label: "Sources", draw: sourcesTab, only: "blacklist" },
  { path: "sample", label: "Sample", draw: sampleTab },
];

/** @param {string} name @param {string} path */
export function filterView(name, path) {
  const body = new Slot();
  const deletion = new Slot({ announced: true });
  const load = () =>
    body.load(
      () => get(filterPath(name, "stats")),
      (stats) => tabbed(stats, path),
    );
  const buttons = [
    path === "" && button("Refresh", load),
    button("Delete filter", () => deleteFilter(name, deletion), { class: "danger" }),
  ];
  return page(name, buttons, deletion.element, load());
}

/** @param {Stats} stats @param {string} path */
function tabbed(stats, path) {
  const tabs = TABS.filter((tab) => !tab.only || tab.only === stats.kind);
  const current = tabs.find((tab) => tab.path === path) ?? OVERVIEW;
  const links = tabs.map((tab) =>
    el("a", { href: `#/filters/${stats.name}/${tab.path}`, "aria-current": tab === current && "page" }, tab.label),
  );
  return stack(el("nav", { class: "tabs", "aria-label": "Filter" }, ...links), current.draw(stats));
}

/** @param {string} name @param {Slot} outcome */
async function deleteFilter(name, outcome) {
  if (!(await confirmed(`Delete ${name}?`, "All that it holds is lost. This can't be undone.", "Delete"))) return;
  await outcome.run(
    () => send("DELETE", filterPath(name)),
    () => {
      location.hash = "#/";
      return note("Deleted.");
    },
  );
}
