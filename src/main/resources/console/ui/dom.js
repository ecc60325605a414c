// The only way that text gets into the page.

/** Controls, bidi marks, blanks other than a space, and whatever else draws nothing. */
const UNSEEN = /((?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Strictly left to right, so that Hebrew or Arabic letters can't move a URL's parts.
 * @param {string} text
 */
export function url(text) {
  return el("bdo", { class: "url", dir: "ltr" }, text);
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) {
    if (typeof child === "string") for (const part of revealed(child)) element.append(part);
    else if (child) element.append(child);
  }
  return element;
}

/** @param {string} text @returns {(string | Node)[]} */
function revealed(text) {
  return text.split(UNSEEN).map((part, index) => {
    if (index % 2 === 0) return part;
    const code = part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return el("span", { class: "unseen" }, `U+${code}`);
  });
}
