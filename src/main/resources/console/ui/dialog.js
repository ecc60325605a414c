import { el } from "./dom.js";

/**
 * Shows a modal dialog. Resolves to the value of the button that was chosen, or to "" if it was cancelled.
 * @param {string} title @param {Child[]} body @param {Child[]} buttons
 * @returns {Promise<string>}
 */
export function ask(title, body, ...buttons) {
  const cancel = el("button", { type: "button" }, "Cancel");
  const form = el(
    "form",
    { method: "dialog", class: "stack" },
    el("h2", {}, title),
    ...body,
    el("div", { class: "actions" }, ...buttons, cancel),
  );
  const dialog = el("dialog", { "aria-label": title }, form);
  cancel.addEventListener("click", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  (form.querySelector("input") ?? cancel).focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** @param {string} title @param {string} consequence @param {string} verb */
export async function confirmed(title, consequence, verb) {
  const button = el("button", { value: "yes", class: "primary danger" }, verb);
  return (await ask(title, [el("p", {}, consequence)], button)) === "yes";
}
