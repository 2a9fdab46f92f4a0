// What a game gives for a parameter, as the numbers that the shader reads.

import * as THREE from "three";

/** @import { Parameter } from "./definition.js" */
/** @import { Effect } from "./effect.js" */

/** @type {Record<string, string>} */
const WANTED = {
  float: "a number",
  int: "a number",
  bool: "true or false",
  vec2: "a Vector2 or 2 numbers",
  vec3: "a Vector3 or 3 numbers",
  vec4: "a Vector4 or 4 numbers",
  mat2: "a Matrix2 or 4 numbers",
  mat3: "a Matrix3 or 9 numbers",
  mat4: "a Matrix4 or 16 numbers",
  color: "a Color, a hex number, a CSS colour, or 3 or 4 numbers",
};

/**
 * Red, green and blue in the effect's colour space.
 * @param {Effect} effect
 * @param {THREE.Color} color
 */
export function channels({ definition }, color) {
  const isLinear = definition.colorSpace === "linear";
  const space = isLinear ? THREE.LinearSRGBColorSpace : THREE.SRGBColorSpace;
  const { r, g, b } = color.getRGB({ r: 0, g: 0, b: 0 }, space);
  return [r, g, b];
}

/**
 * A number, or the numbers of an array, a vector or a matrix. Anything else gives NaN.
 * @param {unknown} value
 * @returns {number[]}
 */
function numbersOf(value) {
  if (typeof value === "number" || typeof value === "boolean") return [Number(value)];
  // An <input> gives its number as text.
  if (typeof value === "string") return [value.trim() ? Number(value) : NaN];
  if (typeof value !== "object" || !value) return [NaN];
  if ("elements" in value) return numbersOf(value.elements);
  return Symbol.iterator in value ? [.../** @type {Iterable<number>} */ (value)] : [NaN];
}

/**
 * Three numbers, or four if it has an alpha. An array holds them as the graph's picker shows them.
 * @param {Effect} effect
 * @param {unknown} value
 */
export function colorNumbers(effect, value) {
  const color = new THREE.Color(NaN, NaN, NaN);
  if (typeof value === "string" || Number.isInteger(value) || Object(value).isColor) {
    return channels(effect, color.set(/** @type {THREE.ColorRepresentation} */ (value)));
  }
  const [r = NaN, g = NaN, b = NaN, ...alpha] = numbersOf(value);
  return [...channels(effect, color.setRGB(r, g, b, THREE.SRGBColorSpace)), ...alpha];
}

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 */
export function wrongValue(name, wanted, value) {
  const kind = Object(value) === value && !Array.isArray(value) && Object(value).constructor?.name;
  const given = kind ? `a ${kind}` : Array.isArray(value) ? JSON.stringify(value) : String(value);
  return new TypeError(`The parameter "${name}" takes ${wanted}, not ${given}.`);
}

/**
 * @param {Effect} effect
 * @param {Parameter} parameter
 * @param {unknown} value
 */
export function shaderValue(effect, { name, type, default: { length } }, value) {
  const numbers = type === "color" ? colorNumbers(effect, value) : numbersOf(value);
  const fits = numbers.length === length || (type === "color" && numbers.length === 3);
  if (!fits || !numbers.every(Number.isFinite)) throw wrongValue(name, WANTED[type], value);
  return numbers;
}
