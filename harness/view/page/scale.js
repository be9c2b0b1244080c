/**
 * @typedef {object} Scale
 * @property {(value: number) => number} place from 0 to 1
 * @property {number[]} ticks
 */

/**
 * The least of 1, 2 and 5 times a power of ten that is not below `size`.
 * @param {number} size
 */
export function roundSize(size) {
    const power = 10 ** Math.floor(Math.log10(size));
    return power * ([1, 2, 5].find((factor) => factor * power >= size) ?? 10);
}

/**
 * @param {number} least
 * @param {number} most
 * @returns {Scale}
 */
export function linearScale(least, most, finestTick = 0) {
    const gap = roundSize(Math.max((most - least) / 5, finestTick, Math.abs(most) * 1e-9) || 1);
    const first = Math.floor(least / gap);
    const count = Math.max(1, Math.ceil(most / gap) - first);
    return {
        place: (value) => (value / gap - first) / count,
        ticks: Array.from({ length: count + 1 }, (_, i) => (first + i) * gap),
    };
}

/**
 * @param {number} least above 0
 * @param {number} most
 * @returns {Scale}
 */
export function logScale(least, most) {
    const first = Math.floor(Math.log10(least));
    const span = Math.log10(roundSize(most)) - first;
    const stride = Math.ceil(span / 6);
    const count = Math.floor(span / stride) + 1;
    return {
        place: (value) => (Math.log10(value) - first) / span,
        ticks: Array.from({ length: count }, (_, i) => 10 ** (first + i * stride)),
    };
}

/** @param {(number | undefined)[]} values */
export function ascending(values) {
    return Float64Array.from(values.filter((value) => value !== undefined)).sort();
}

/**
 * The nearest-rank quantile, which is always one of the values.
 * @param {Float64Array} sorted
 * @param {number} share
 */
export function quantile(sorted, share) {
    return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)];
}
