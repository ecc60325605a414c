import { filterPath, get, send } from "../api.js";
import { bytes, count, rate } from "../format.js";
import { el } from "../ui/dom.js";
import { checkbox, field, fieldset, form, input, NAME, offer, select, submit, valuesOf } from "../ui/forms.js";
import { actions, card, facts, note, page, stack } from "../ui/parts.js";
import { Slot } from "../ui/slot.js";

const TYPING_PAUSE_MILLIS = 200;
const NUMBER = { type: "number", min: 0, placeholder: "Default" };

export function createView() {
  const estimate = new Slot({ announced: true });
  const outcome = new Slot({ announced: true });
  const kind = select("kind", [
    ["dedup", "Dedup"],
    ["blacklist", "Blacklist"],
  ]);
  const normalize = select("normalize", [
    ["standard", "As URLs"],
    ["none", "Byte for byte"],
  ]);
  const ttl = fieldset(field("Time to live", input("ttl"), "Such as 7d. Empty is for good."));
  const reading = fieldset(field("Read keys", normalize));
  const urlOptions = fieldset(
    field("Drop parameters", input("dropParams"), "Such as utm_*, gclid."),
    el("div", {}, checkbox("Sort the query", "sortQuery"), checkbox("Keep the fragment", "keepFragment")),
  );
  const basics = card(
    "Name and size",
    fieldset(field("Name", input("name", NAME)), field("Kind", kind)),
    fieldset(sizeFields(), ttl),
  );
  const sampleSize = fieldset(field("Sample size", input("sampleSize", NUMBER), "Default 1,000."));
  const settings = form(
    (values) => create(values, outcome),
    el("div", { class: "split" }, basics, card("Memory estimate", estimate.element)),
    card("Options", fieldset(sampleSize, reading, urlOptions)),
    actions(submit("Create filter")),
  );

  const refresh = () => {
    const { kind = "", expectedInsertions = "", falsePositiveRate = "", ttl = "" } = valuesOf(settings);
    estimate.load(() => get("sizing", { kind, expectedInsertions, falsePositiveRate, ttl }), sizing);
  };
  let pause = 0;
  const onEdit = () => {
    const isDedup = kind.value === "dedup";
    offer(ttl, isDedup);
    offer(reading, isDedup);
    offer(urlOptions, isDedup && normalize.value === "standard");
    clearTimeout(pause);
    pause = setTimeout(() => settings.isConnected && refresh(), TYPING_PAUSE_MILLIS);
  };
  settings.addEventListener("input", onEdit);
  settings.addEventListener("change", onEdit);

  refresh();
  return page("New filter", [], settings, outcome.element);
}

function sizeFields() {
  return fieldset(
    field("Expected count", input("expectedInsertions", NUMBER), "Default 10M; blacklist 1M."),
    field("Target error", input("falsePositiveRate", { ...NUMBER, step: "any" }), "Default 1e-6; blacklist 0.001."),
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
