// The API key, which lasts as long as the browser's tab.
import { ask } from "./ui/dialog.js";
import { el } from "./ui/dom.js";
import { field, input } from "./ui/forms.js";

const STORED_AS = "urlsieve.key";

/** @type {Promise<boolean> | undefined} */
let asking;

export function currentKey() {
  return sessionStorage.getItem(STORED_AS) ?? "";
}

/**
 * Resolves to whether the key was set or forgotten. Calls that are refused together share one dialog.
 * @param {string} why
 */
export function askForKey(why) {
  asking ??= prompt(why).finally(() => {
    asking = undefined;
  });
  return asking;
}

/** @param {string} why */
async function prompt(why) {
  const key = input("key", {
    type: "password",
    required: true,
    pattern: "\\s*[!-~]+\\s*",
    title: "ASCII, with no spaces",
  });
  const choice = await ask(
    "API key",
    [el("p", {}, why), field("Key", key, "Kept in this tab only, until you close it.")],
    el("button", { value: "use", class: "primary" }, "Use key"),
    currentKey() !== "" && el("button", { value: "forget", formnovalidate: true }, "Forget key"),
  );
  if (choice === "use") sessionStorage.setItem(STORED_AS, key.value.trim());
  if (choice === "forget") sessionStorage.removeItem(STORED_AS);
  return choice !== "";
}
