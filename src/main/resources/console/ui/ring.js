import { percent } from "../format.js";
import { svg } from "./dom.js";

const COLOURS = 6;
const CIRCLE = { cx: 130, cy: 130, r: 104, pathLength: 1 };
const GAP = 0.006;

/** @param {Member} member @param {Member[]} members */
export function colourOf(member, members) {
  return member.up ? `colour-${members.indexOf(member) % COLOURS}` : "colour-down";
}

/**
 * One arc for each member's share. The API gives no positions, so they follow each other.
 * @param {Member[]} members
 */
export function ring(members) {
  let start = 0;
  const arcs = members
    .filter((member) => member.share > 0)
    .map((member) => {
      const arc = svg("circle", {
        ...CIRCLE,
        class: `arc ${colourOf(member, members)}`,
        "stroke-dasharray": `${Math.max(member.share - GAP, member.share / 2)} 1`,
        transform: `rotate(${360 * start - 90} ${CIRCLE.cx} ${CIRCLE.cy})`,
      });
      start += member.share;
      return arc;
    });
  const shares = members.map(({ address, up, share }) => `${address} ${up ? `owns ${percent(share)}` : "is down"}`);
  const up = members.filter((member) => member.up).length;
  return svg(
    "svg",
    { class: "ring", viewBox: "0 0 260 260", role: "img", "aria-label": shares.join(", ") },
    svg("circle", { ...CIRCLE, class: "track" }),
    ...arcs,
    svg("text", { x: 130, y: 132, class: "total" }, `${up} of ${members.length}`),
    svg("text", { x: 130, y: 156 }, "members up"),
  );
}
