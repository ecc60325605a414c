import { filterPath, send } from "../api.js";
import { bytes, count, percent } from "../format.js";
import { el, url } from "../ui/dom.js";
import { button, field, fieldset, form, input, NAME, offer, select, submit } from "../ui/forms.js";
import { actions, card, facts, note, notice, stack, table } from "../ui/parts.js";
import { Slot } from "../ui/slot.js";
import { manualRuleFields, scopeFields } from "./rule-parts.js";

/** @param {Stats} stats */
export function uploadTab({ name, kind }) {
  const isBlacklist = kind === "blacklist";
  const chooser = input("file", { type: "file", required: true });
  const sending = el("div", { class: "slot" });
  const outcome = new Slot({ announced: true });
  const formats = isBlacklist ? "Domains, URLs, a hosts file or an adblock list" : "One URL a line, CSV or JSON";
  return card(
    "Upload a file",
    form(
      (values) => outcome.run(() => upload(name, chooser, values, sending), report),
      field("File", chooser, `${formats}. It may be compressed, or in an archive.`),
      fieldset(
        field("Column", input("column"), "Only if a table has several columns of URLs: a name or a number."),
        field("Archive members", input("members"), "Only if an archive has several lists, such as games/*."),
      ),
      isBlacklist && destinationFields(),
      isBlacklist && scopeFields(),
      actions(submit("Upload")),
    ),
    sending,
    outcome.element,
  );
}

function destinationFields() {
  const destination = select("", [
    ["manual", "The manual rules"],
    ["source", "A source, replacing its rules"],
  ]);
  const manual = manualRuleFields();
  const source = fieldset(field("Source name", input("source", NAME), "It is created if it is new."));
  const update = () => {
    offer(manual, destination.value === "manual");
    offer(source, destination.value === "source");
  };
  destination.addEventListener("change", update);
  update();
  return stack(fieldset(field("Load into", destination)), manual, source);
}

/**
 * @param {string} name @param {HTMLInputElement} chooser @param {Record<string, string>} values
 * @param {HTMLElement} sending where progress is shown
 * @returns {Promise<Uploaded>}
 */
async function upload(name, chooser, { source, ...query }, sending) {
  const file = chooser.files?.[0];
  if (!file) throw new Error("Choose a file.");
  // This takes the same role. A browser that is refused while it sends may never see why.
  await send("GET", filterPath(name, "sample"), { query: { count: "0" } });
  const stop = new AbortController();
  const cancel = () => {
    stop.abort(new Error("The upload was cancelled. What had been sent may have been added."));
    chooser.focus();
  };
  const bar = el("progress", { value: 0, "aria-label": "Upload" });
  const status = note("Sending…");
  /** @param {number} share */
  const onProgress = (share) => {
    bar.value = share;
    status.textContent =
      share < 1 ? `Sent ${percent(share)} of ${bytes(file.size)}` : "Sent. The service is reading it…";
  };
  sending.replaceChildren(stack(bar, actions(button("Cancel upload", cancel), status)));
  const path = source ? filterPath(name, "sources", source) : filterPath(name, "import");
  try {
    return await send(source ? "PUT" : "POST", path, { file, query, onProgress, signal: stop.signal });
  } finally {
    sending.replaceChildren();
  }
}

/** @param {Uploaded} reply */
function report({ added, duplicates, rules, updated, overridden, action, skipped, errors, warnings = [] }) {
  /** @param {number} [figure] */
  const known = (figure) => figure !== undefined && count(figure);
  const totals = {
    Added: known(added),
    Duplicates: known(duplicates),
    Updated: known(updated),
    Outranked: known(overridden),
    Rules: known(rules),
    Skipped: count(skipped),
  };
  return stack(
    notice(skipped ? "warn" : "good", skipped ? "Uploaded, with lines skipped" : "Uploaded", facts(totals)),
    action === "allow" && note("The source is an allow list."),
    warnings.length > 0 && note(warnings.join(" ")),
    errors.length < skipped && note(`These are the first ${errors.length} skipped lines.`),
    errors.length > 0 &&
      table(errors, { Line: (it) => count(it.line), Text: (it) => url(it.text), "Why skipped": (it) => it.reason }),
  );
}
