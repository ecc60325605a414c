// The pieces that views are made of.
import { el } from "./dom.js";

/** @typedef {"good" | "bad" | "warn" | "plain"} Tone */

/** @param {string} title @param {Child[]} buttons @param {Child[]} children */
export function page(title, buttons, ...children) {
  return stack(el("div", { class: "heading" }, el("h1", { tabindex: -1 }, title), actions(...buttons)), ...children);
}

/** @param {string} title @param {Child[]} children */
export function card(title, ...children) {
  return el("section", { class: "card stack" }, el("h2", {}, title), ...children);
}

/** @param {Child[]} children */
export function stack(...children) {
  return el("div", { class: "stack" }, ...children);
}

/** @param {Child[]} children */
export function actions(...children) {
  return el("div", { class: "actions" }, ...children);
}

/** @param {Child[]} children */
export function note(...children) {
  return el("p", { class: "note" }, ...children);
}

/** @param {string} text @param {Child} [next] */
export function empty(text, next) {
  return el("div", { class: "empty" }, el("p", {}, text), next);
}

/** @param {Tone} tone @param {string} headline @param {Child[]} children */
export function notice(tone, headline, ...children) {
  return el("div", { class: `notice stack ${tone}` }, el("strong", {}, headline), ...children);
}

/** @param {Tone} tone @param {string} text */
export function badge(tone, text) {
  return el("span", { class: `badge ${tone}` }, text);
}

/**
 * Names and values, without those that have no value.
 * @param {Record<string, Child>} values @param {"facts" | "figures"} [look]
 */
export function facts(values, look = "facts") {
  const rows = Object.entries(values)
    .filter(([, value]) => value)
    .map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value)));
  return el("dl", { class: look }, ...rows);
}

/** @template Row @param {Row[]} rows @param {Record<string, (row: Row) => Child>} columns */
export function table(rows, columns) {
  const heads = Object.keys(columns).map((name) => el("th", { scope: "col" }, name));
  /** @param {Row} row */
  const cells = (row) =>
    Object.entries(columns).map(([name, cell]) => el("td", { "data-label": name }, el("div", {}, cell(row))));
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, ...heads)),
    el("tbody", {}, ...rows.map((row) => el("tr", {}, ...cells(row)))),
  );
}
