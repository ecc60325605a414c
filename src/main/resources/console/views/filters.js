import { get } from "../api.js";
import { bytes, compact, count, percent, rate } from "../format.js";
import { el } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { badge, empty, note, notice, page, stack, table } from "../ui/parts.js";
import { Slot } from "../ui/slot.js";

export function filtersView() {
  const slot = new Slot();
  const load = () => slot.load(() => get("filters"), list);
  const create = el("a", { class: "button primary", href: "#/new" }, "New filter");
  return page("Filters", [button("Refresh", load), create], load());
}

/** @param {{filters: Stats[], unavailable: string[]}} reply */
function list({ filters, unavailable }) {
  return stack(
    ...unavailable.map((why) => notice("bad", "A stored filter could not be opened", el("p", {}, why))),
    filters.length ? el("div", { class: "card" }, rows(filters)) : empty("There are no filters yet."),
  );
}

/** @param {Stats[]} filters */
function rows(filters) {
  return table(filters, {
    Name: ({ name }) => el("a", { class: "name", href: `#/filters/${name}` }, name),
    Kind: ({ kind, ttl }) => badge("plain", ttl ? `${kind}, ttl ${ttl}` : kind),
    Fill: fill,
    "Bits set": (it) => percent(it.fillRatio),
    "Error now": (it) => rate(it.theoreticalFalsePositiveRate),
    Target: (it) => rate(it.falsePositiveRate),
    Memory: (it) => bytes(it.memoryBytes),
  });
}

/** @param {Stats} stats */
function fill({ name, insertions, expectedInsertions, ttl }) {
  const share = insertions / expectedInsertions;
  // With a ttl, URLs stay for up to 1.25 times it.
  const isOver = share > (ttl ? 1.25 : 1);
  return el(
    "div",
    { class: "fill" },
    el("progress", { value: Math.min(1, share), class: isOver && "over", "aria-label": `Fill of ${name}` }),
    note(`${count(insertions)} of ${compact(expectedInsertions)} · ${percent(share)}`),
  );
}
