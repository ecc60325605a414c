// The error curve, on a logarithmic axis.
import { formulaRate, layeredRate } from "../error-rate.js";
import { compact, count, rate } from "../format.js";
import { el, svg } from "./dom.js";

const HEIGHT = 300;
const MARGIN = { top: 14, right: 18, bottom: 44, left: 56 };
const STEPS = 240;
const DECADES_BELOW_TARGET = 8;
const DECADES_ABOVE_TARGET = 2;

/** @param {Stats} stats @param {Sizing} shape the m and k of the formula's line */
export function curve(stats, shape) {
  const frame = el("div", { class: "curve" });
  // Drawn at its real width, so that its text is as large on a phone.
  new ResizeObserver(() => {
    if (frame.clientWidth) frame.replaceChildren(plot(stats, shape, frame.clientWidth));
  }).observe(frame);
  return frame;
}

/** @param {Stats} stats @param {Sizing} shape @param {number} width */
function plot(stats, shape, width) {
  const { falsePositiveRate: target, theoreticalFalsePositiveRate: now, expectedInsertions, layers } = stats;
  const held = layers.reduce((sum, layer) => sum + layer.insertions, 0);
  const most = Math.max(1.5 * expectedInsertions, 1.2 * held);
  const highest = Math.min(0, Math.ceil(Math.log10(Math.max(target, now / 2))) + DECADES_ABOVE_TARGET);
  const lowest = 2 * Math.floor(Math.log10(target) / 2) - DECADES_BELOW_TARGET;
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, HEIGHT - MARGIN.bottom];
  /** @param {number} n */
  const x = (n) => left + ((right - left) * n) / most;
  /** @param {number} chance */
  const y = (chance) => bottom - ((bottom - top) * Math.max(0, Math.log10(chance) - lowest)) / (highest - lowest);
  /** @param {string} look @param {number} end @param {(n: number) => number} rateAt */
  const line = (look, end, rateAt) => {
    const counts = Array.from({ length: STEPS + 1 }, (_, step) => (end * step) / STEPS);
    const points = counts.filter((n) => y(rateAt(n)) >= top).map((n) => `${x(n)},${y(rateAt(n))}`);
    return svg("polyline", { class: look, points: points.join(" ") });
  };
  const decades = multiples(2, lowest, highest).flatMap((power) => [
    svg("line", { class: "grid", x1: left, x2: right, y1: y(10 ** power), y2: y(10 ** power) }),
    label(left - 8, y(10 ** power) + 4, "end", (power === lowest ? "≤" : "") + rate(10 ** power)),
  ]);
  const ticks = multiples(roundStep(most / (width / 110)), 0, most);
  const isRight = x(held) > width / 2;
  const today = `Today ${rate(now)}`;
  const summary = `Error rate ${rate(now)} at ${count(held)} keys. Target ${rate(target)} at ${count(expectedInsertions)}.`;
  return svg(
    "svg",
    { width, height: HEIGHT, role: "img", "aria-label": summary },
    ...decades,
    ...ticks.map((n) => label(x(n), bottom + 20, "middle", compact(n))),
    label((left + right) / 2, HEIGHT - 4, "middle", "Keys added (n)"),
    svg("path", { class: "axis", d: `M${left},${top}V${bottom}H${right}` }),
    svg("path", {
      class: "target",
      d: `M${left},${y(target)}H${right}M${x(expectedInsertions)},${y(target)}V${bottom}`,
    }),
    line("formula", most, (n) => formulaRate(shape, n)),
    line("filled", held, (n) => layeredRate(layers, n)),
    svg("circle", { class: "goal", cx: x(expectedInsertions), cy: y(target), r: 5 }),
    svg("circle", { class: "today", cx: x(held), cy: y(now), r: 6 }),
    label(left + 8, y(target) - 8, "start", `Target ${rate(target)}`, "on-target"),
    label(
      x(held) + (isRight ? -2 : 12),
      y(now) + labelOffset(y(now), y(target), bottom),
      isRight ? "end" : "start",
      today,
      "on-today",
    ),
  );
}

/**
 * Today's label goes under its point where it would otherwise sit on the target's line.
 * @param {number} point @param {number} target @param {number} bottom
 */
function labelOffset(point, target, bottom) {
  return point < bottom - 30 && point - target < 30 ? 24 : -12;
}

/** @param {number} x @param {number} y @param {string} anchor @param {string} text */
function label(x, y, anchor, text, look = "") {
  return svg("text", { x, y, "text-anchor": anchor, class: look }, text);
}

/** @param {number} step @param {number} from @param {number} to */
function multiples(step, from, to) {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
