// Gradients and curves, as the textures that the shader reads.

import * as THREE from "three";
import { colorNumbers, wrongValue } from "./values.js";

/** @import { CurveKey } from "./api.js" */
/** @import { TextureSlot } from "./definition.js" */
/** @import { Effect } from "./effect.js" */

/** Texel `i` holds the value at `i / (WIDTH - 1)`. */
const WIDTH = 1024;
const MAX_HALF_FLOAT = 65504;

/** @typedef {(t: number) => number[]} Ramp */

/**
 * Keys from left to right. Items that do not say where they are lie at even distances.
 * @template {{ at: number }} Key
 * @param {unknown[]} items
 * @param {string} field What such an item is in its key.
 * @returns {Key[]}
 */
function keysOf(items, field) {
  const keys = items.map((item, index) =>
    field in Object(item) ? Object(item) : { at: index / (items.length - 1 || 1), [field]: item },
  );
  return keys.sort((a, b) => a.at - b.at);
}

/**
 * The keys on both sides of `t`, and how far it is from the first to the second.
 * @template {{ at: number }} Key
 * @param {Key[]} keys
 * @param {number} t
 */
function pieceAt(keys, t) {
  const last = keys.findLastIndex(({ at }) => at <= t);
  const [from, to] = [keys[Math.max(last, 0)], keys[Math.min(last + 1, keys.length - 1)]];
  return { from, to, share: from === to ? 0 : (t - from.at) / (to.at - from.at) };
}

/**
 * As in the graph, colours mix in the effect's colour space, weighted by their alpha.
 * @param {Effect} effect
 * @param {{ at: number, color: unknown }[]} given
 * @returns {Ramp}
 */
function gradient(effect, given) {
  const stops = given.map(({ at, color }) => ({ at, color: [...colorNumbers(effect, color), 1] }));
  return (t) => {
    const { from, to, share } = pieceAt(stops, t);
    const [ofFrom, ofTo] = [from, to].map(({ color }) => Math.max(color[3], 0) + 1e-6);
    const weighted = (ofTo * share) / (ofFrom * (1 - share) + ofTo * share);
    return [weighted, weighted, weighted, share].map((amount, lane) =>
      THREE.MathUtils.lerp(from.color[lane], to.color[lane], amount),
    );
  };
}

/**
 * Cubic Hermite pieces.
 * @param {CurveKey[]} keys
 * @returns {Ramp}
 */
function curve(keys) {
  return (t) => {
    const { from, to, share } = pieceAt(keys, t);
    const [span, rise, rest] = [to.at - from.at, to.value - from.value, 1 - share];
    const leaving = from.tangents ? from.tangents[1] * span : rise;
    const arriving = to.tangents ? to.tangents[0] * span : rise;
    const bend = share * rest * (leaving * rest - arriving * share);
    return [from.value + rise * share * share * (3 - 2 * share) + bend, 0, 0, 1];
  };
}

/**
 * @param {Effect} effect
 * @param {boolean} isGradient
 * @param {unknown} value
 * @returns {Ramp | undefined}
 */
function rampOf(effect, isGradient, value) {
  if (typeof value === "function" && !isGradient) return (t) => [value(t), 0, 0, 1];
  if (!Array.isArray(value) || value.length === 0) return undefined;
  const keys = keysOf(value, isGradient ? "color" : "value");
  if (!keys.every(({ at }) => Number.isFinite(at))) return undefined;
  return isGradient ? gradient(effect, Object(keys)) : curve(Object(keys));
}

/**
 * @param {Effect} effect
 * @param {TextureSlot} slot
 * @param {unknown} value
 */
export function rampTexture(effect, { name, source }, value) {
  const isGradient = source === "gradient";
  const ramp = rampOf(effect, isGradient, value);
  const texels = ramp && Array.from({ length: WIDTH }, (_, at) => ramp(at / (WIDTH - 1))).flat();
  if (!texels?.every(Number.isFinite)) {
    const wanted = isGradient
      ? "colours, { at, color } stops"
      : "a function, numbers, { at, value } keys";
    throw wrongValue(name, `${wanted} or a Texture`, value);
  }
  // Not every device can filter 32-bit floats.
  const data = Uint16Array.from(texels, (it) =>
    THREE.DataUtils.toHalfFloat(THREE.MathUtils.clamp(it, -MAX_HALF_FLOAT, MAX_HALF_FLOAT)),
  );
  const texture = new THREE.DataTexture(data, WIDTH, 1, THREE.RGBAFormat, THREE.HalfFloatType);
  return Object.assign(texture, { needsUpdate: true });
}

/** @type {WeakMap<object, THREE.Texture>} */
const exported = new WeakMap();

/**
 * The graph's own, which every load of the effect shares.
 * @param {Effect} effect
 * @param {TextureSlot} slot
 * @param {object} keys
 */
export function exportedRamp(effect, slot, keys) {
  const texture = exported.get(keys) ?? rampTexture(effect, slot, keys);
  exported.set(keys, texture);
  return texture;
}
