import { filterPath, get, send } from "../api.js";
import { count, time } from "../format.js";
import { confirmed } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { card, empty, note, notice, table } from "../ui/parts.js";
import { Slot } from "../ui/slot.js";

/** @param {Stats} stats */
export function sourcesTab({ name }) {
  const results = new Slot();
  const outcome = new Slot({ announced: true });
  const load = () => results.load(() => get(filterPath(name, "sources")), list);

  /** @param {{sources: Source[]}} reply */
  function list({ sources }) {
    if (!sources.length) return empty("There are no sources yet.");
    return table(sources, {
      Source: (it) => el("span", { class: "name" }, it.name),
      Rules: (it) => count(it.rules),
      Kind: (it) => it.name !== "manual" && `${it.action} list`,
      Skipped: (it) => it.name !== "manual" && count(it.skipped),
      "Last refresh": (it) => it.lastRefresh && time(it.lastRefresh),
      "Last error": (it) => it.lastError && el("span", { class: "failure" }, it.lastError),
      Manage: (it) =>
        it.name !== "manual" && button("Drop", () => drop(it), { class: "danger", "aria-label": `Drop ${it.name}` }),
    });
  }

  /** @param {Source} source */
  async function drop(source) {
    if (!(await confirmed(`Drop ${source.name}?`, `Its rules (${count(source.rules)}) stop applying.`, "Drop source")))
      return;
    await outcome.run(
      () => send("DELETE", filterPath(name, "sources", source.name)),
      () => {
        load().focus();
        return notice("good", `Dropped ${source.name}`);
      },
    );
  }

  const upload = el("a", { href: `#/filters/${name}/upload` }, "Upload a list");
  return card("Sources", note(upload, " to add a source or replace one."), outcome.element, load());
}
