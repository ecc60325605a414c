import { filterPath, get } from "../api.js";
import { el, url } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { actions, card, empty, note } from "../ui/parts.js";
import { Slot } from "../ui/slot.js";

const SHOWN = 20;

/** @param {Stats} stats */
export function sampleTab({ name, kind, sampleSize }) {
  if (sampleSize === 0) return card("Sample", empty("This filter keeps no sample."));
  const results = new Slot({ announced: true });
  const draw = () => results.load(() => get(filterPath(name, "sample"), { count: String(SHOWN) }), list);
  return card(
    "Sample",
    note(`Up to ${SHOWN} of its ${kind === "blacklist" ? "block rules" : "URLs"}, drawn at random.`),
    draw(),
    actions(button("Draw again", draw)),
  );
}

/** @param {{urls: string[]}} reply */
function list({ urls }) {
  if (!urls.length) return empty("There is nothing to draw yet.");
  return el("ul", { class: "urls" }, ...urls.map((it) => el("li", {}, url(it))));
}
