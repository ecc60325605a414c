import { bytes, count, percent, rate } from "../format.js";
import { curve } from "../ui/curve.js";
import { el } from "../ui/dom.js";
import { card, facts, note, stack, table } from "../ui/parts.js";

/** @param {Stats} stats */
export function overviewTab(stats) {
  const figures = {
    [stats.kind === "blacklist" ? "Rules" : "URLs"]: count(stats.insertions),
    "Bits set": percent(stats.fillRatio),
    "Error by formula": rate(stats.theoreticalFalsePositiveRate),
    "Error by bits set": rate(stats.estimatedFalsePositiveRate),
    Memory: bytes(stats.memoryBytes),
  };
  return stack(
    facts(figures, "figures"),
    el("div", { class: "split" }, errorCard(stats), card("Settings", settings(stats))),
    stats.layers.length > 1 && card("Layers", layers(stats.layers)),
  );
}

/** @param {Stats} stats */
function errorCard(stats) {
  // A blacklist's first layer is rebuilt to fit its rules, so it need not be as the settings say.
  const shape = stats.ttl ? stats : (stats.layers[0] ?? stats);
  const legend = el(
    "ul",
    { class: "legend" },
    el("li", { class: "filled" }, "This filter"),
    el(
      "li",
      { class: "formula" },
      "(1 − e",
      el("sup", {}, "−nk/m"),
      ")",
      el("sup", {}, "k"),
      ` for m = ${count(shape.bits)}, k = ${shape.hashFunctions}`,
    ),
    el("li", { class: "target" }, "Target"),
  );
  return card("False-positive rate", curve(stats, shape), legend, note(explanation(stats)));
}

/** @param {Stats} stats */
function explanation({ kind, ttl, layers }) {
  const meaning =
    kind === "blacklist"
      ? "A false positive costs only time, as each hit is confirmed against the rules."
      : "The chance that a new URL is called seen.";
  const removed = "Removed keys still count in n.";
  if (ttl) {
    return `${meaning} With a ttl, URLs are kept in up to five generations. The solid line adds up the live ones, oldest first. The dashed one is a filter with no ttl, for comparison. ${removed}`;
  }
  if (layers.length > 1) {
    return `${meaning} The filter has grown to ${layers.length} layers. The solid line adds them up in order. The dashed one is the first layer alone, had it not grown. ${removed}`;
  }
  if (kind === "blacklist") return `${meaning} Its Bloom filter is rebuilt when the rules outgrow it.`;
  return `${meaning} A little past the target the filter grows, and leaves the dashed line. ${removed}`;
}

/** @param {Stats} stats */
function settings(stats) {
  return facts({
    Kind: stats.kind,
    Expected: count(stats.expectedInsertions) + (stats.ttl ? ` per ${stats.ttl}` : ""),
    "Target error": rate(stats.falsePositiveRate),
    "Time to live": stats.ttl,
    "Sample size": count(stats.sampleSize),
    Normalise: stats.kind === "dedup" && stats.normalize,
    Query: stats.sortQuery && "sorted",
    Fragment: stats.keepFragment && "kept",
    Dropped: stats.dropParams.join(", "),
  });
}

/** @param {Layer[]} all */
function layers(all) {
  return table(all, {
    Layer: (it) => count(all.indexOf(it) + 1),
    "Keys (n)": (it) => count(it.insertions),
    "Bits (m)": (it) => count(it.bits),
    "Hashes (k)": (it) => count(it.hashFunctions),
    "Bits set": (it) => percent(it.setBits / it.bits),
    Error: (it) => rate(it.theoreticalFalsePositiveRate),
    Memory: (it) => bytes(it.memoryBytes),
  });
}
