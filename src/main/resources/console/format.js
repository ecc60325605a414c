const WHOLE = new Intl.NumberFormat("en-US");
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const ROUNDED = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 1 });
const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB", "PB"];

export const count = WHOLE.format;
export const compact = COMPACT.format;

/** @param {number} share */
export function percent(share) {
  return share > 0 && share < 0.001 ? "<0.1%" : PERCENT.format(share);
}

/** @param {number} size */
export function bytes(size) {
  const unit = Math.floor(Math.log10(Math.max(1, size)) / 3);
  return `${ROUNDED.format(size / 1000 ** unit)} ${BYTE_UNITS[unit]}`;
}

/** @param {number} chance */
export function rate(chance) {
  const rounded = Number(chance.toPrecision(3));
  return rounded === 0 || rounded >= 0.001 ? String(rounded) : rounded.toExponential();
}

/** @param {string} instant */
export function time(instant) {
  return `${new Date(instant).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}
