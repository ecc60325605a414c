import { filterPath, get, send } from "../api.js";
import { bytes, count, rate } from "../format.js";
import { el } from "../ui/dom.js";
import { checkbox, field, fieldset, form, input, NAME, offer, select, submit, valuesOf } from "../ui/forms.js";
import { actions, card, facts, note, page, stack } from "../ui/parts.js";
import { Slot } from "../ui/slot.js";

const TYPING_PAUSE_MILLIS = 200;

export function createView() {
  const estimate = new Slot({ announced: true });
  const outcome = new Slot({ announced: true });
  const kind = select("kind", [
    ["dedup", "Dedup: has my crawler seen it?"],
    ["blacklist", "Blacklist: is it blocked?"],
  ]);
  const normalize = select("normalize", [
    ["standard", "As URLs"],
    ["none", "Byte for byte"],
  ]);
  const dedupOnly = fieldset(
    field("Time to live", input("ttl"), "Such as 7d. Empty keeps URLs for good."),
    field("Read keys", normalize),
  );
  const urlsOnly = fieldset(
    field("Drop parameters", input("dropParams"), "Such as utm_*, gclid."),
    el("div", {}, checkbox("Sort the query", "sortQuery"), checkbox("Keep the fragment", "keepFragment")),
  );
  const settings = form(
    (values) => create(values, outcome),
    fieldset(field("Name", input("name", NAME)), field("Kind", kind)),
    sizeFields(),
    dedupOnly,
    urlsOnly,
    actions(submit("Create filter")),
  );

  const refresh = () => {
    const { kind = "", expectedInsertions = "", falsePositiveRate = "", ttl = "" } = valuesOf(settings);
    return estimate.load(() => get("sizing", { kind, expectedInsertions, falsePositiveRate, ttl }), sizing);
  };
  let pause = 0;
  const onEdit = () => {
    offer(dedupOnly, kind.value === "dedup");
    offer(urlsOnly, kind.value === "dedup" && normalize.value === "standard");
    clearTimeout(pause);
    pause = setTimeout(() => settings.isConnected && refresh(), TYPING_PAUSE_MILLIS);
  };
  settings.addEventListener("input", onEdit);
  settings.addEventListener("change", onEdit);

  const cards = [card("Settings", settings, outcome.element), card("Memory estimate", refresh())];
  return page("New filter", [], el("div", { class: "split" }, ...cards));
}

function sizeFields() {
  const number = { type: "number", min: 0, placeholder: "Default" };
  return fieldset(
    field("Expected count", input("expectedInsertions", number), "Default 10 million; blacklist 1 million."),
    field("Target error", input("falsePositiveRate", { ...number, step: "any" }), "Default 1e-6; blacklist 0.001."),
    field("Sample size", input("sampleSize", number), "Default 1,000."),
  );
}

/** @param {Sizing} reply */
function sizing(reply) {
  return stack(
    el("p", { class: "estimate" }, bytes(reply.memoryBytes)),
    facts({
      "Bits (m)": count(reply.bits),
      "Hashes (k)": count(reply.hashFunctions),
      "Error when full": rate(reply.theoreticalFalsePositiveRate),
    }),
    note("At the expected count. Past it the filter grows, and gets slower."),
  );
}

/** @param {Record<string, string>} values @param {Slot} outcome */
function create({ name = "", ...values }, outcome) {
  /** @param {string} [text] */
  const number = (text) => text && Number(text);
  const json = {
    ...values,
    expectedInsertions: number(values.expectedInsertions),
    falsePositiveRate: number(values.falsePositiveRate),
    sampleSize: number(values.sampleSize),
    sortQuery: values.sortQuery && true,
    keepFragment: values.keepFragment && true,
    dropParams: values.dropParams?.split(/[\s,]+/).filter(Boolean),
  };
  return outcome.run(
    () => send("PUT", filterPath(name), { json }),
    () => {
      location.hash = `#/filters/${name}`;
      return note("Created.");
    },
  );
}
