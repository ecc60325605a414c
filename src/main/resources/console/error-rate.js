/**
 * (1 - e^(-nk/m))^k
 * @param {Sizing} shape @param {number} n
 */
export function formulaRate({ bits, hashFunctions }, n) {
  return (-Math.expm1((-n * hashFunctions) / bits)) ** hashFunctions;
}

/**
 * The rate when only the first n of the layers' keys are in, oldest layer first. With all of them in, it is the
 * service's theoreticalFalsePositiveRate.
 * @param {Layer[]} layers @param {number} n
 */
export function layeredRate(layers, n) {
  let left = n;
  let total = 0;
  for (const layer of layers) {
    const held = Math.min(left, layer.insertions);
    const own = formulaRate(layer, held);
    total += own - total * own;
    left -= held;
  }
  return total;
}
