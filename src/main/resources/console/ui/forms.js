import { el } from "./dom.js";

/** @typedef {Record<string, string>} Values */

export const NAME = {
  required: true,
  pattern: "[A-Za-z0-9][A-Za-z0-9_.:\\-]{0,127}",
  title: "A letter or digit, then letters, digits and _ . : -",
};

let fields = 0;

/** @param {string} name @param {Attributes} [attributes] */
export function input(name, attributes = {}) {
  return el("input", { name, autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
}

/** @param {string} name @param {[value: string, label: string][]} options */
export function select(name, options) {
  return el("select", { name }, ...options.map(([value, label]) => el("option", { value }, label)));
}

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export function field(label, control, hint) {
  control.id = `field-${++fields}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return el(
    "div",
    { class: "field" },
    el("label", { for: control.id }, label),
    control,
    hint && el("small", { id: `${control.id}-hint` }, hint),
  );
}

/** @param {string} label @param {string} name */
export function checkbox(label, name) {
  return el("label", { class: "checkbox" }, input(name, { type: "checkbox", value: "true" }), label);
}

/** @param {Child[]} children */
export function fieldset(...children) {
  return el("fieldset", {}, ...children);
}

/**
 * Fields that are off are also left out of the form's values.
 * @param {HTMLFieldSetElement} group @param {boolean} on
 */
export function offer(group, on) {
  group.hidden = group.disabled = !on;
}

/**
 * The text fields that are filled in.
 * @param {HTMLFormElement} form @param {HTMLElement | null} [submitter] @returns {Values}
 */
export function valuesOf(form, submitter) {
  const entries = [...new FormData(form, submitter)];
  return Object.fromEntries(entries.flatMap(([name, it]) => (typeof it === "string" && it ? [[name, it]] : [])));
}

/**
 * A form that ignores a second submit until the promise of the first, if there is one, has settled.
 * @param {(values: Values) => unknown} onSubmit @param {Child[]} children
 */
export function form(onSubmit, ...children) {
  const element = el("form", { class: "stack" }, ...children);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await onSubmit(valuesOf(element, event.submitter));
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

/** @param {string} label @param {Attributes} [attributes] */
export function submit(label, attributes = {}) {
  return el("button", { class: "primary", ...attributes }, label);
}

/** @param {string} label @param {() => unknown} onClick @param {Attributes} [attributes] */
export function button(label, onClick, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}
