// What is done before a draw, besides setting uniforms.

import { orderItems } from "../order.js";

/** @import * as THREE from "three" */
/** @import { Subject } from "./bindings.js" */
/** @import { Draw, Node, Renderer } from "./tsl.js" */

/** @typedef {{ scene: THREE.Scene, camera: THREE.Camera }} RenderCall */
/** @type {WeakMap<RenderCall, number>} */
const frameNumbers = new WeakMap();
/** @type {WeakSet<RenderCall>} */
const ordered = new WeakSet();
/** @type {WeakSet<object>} */
const checkedForStencil = new WeakSet();

/** @param {Renderer} renderer */
function checkStencil(renderer) {
  const target = renderer.getRenderTarget();
  if (checkedForStencil.has(target ?? renderer)) return;
  checkedForStencil.add(target ?? renderer);
  if (target ? target.stencilBuffer : renderer.stencil) return;
  console.error(
    "The effect needs a stencil buffer. Use new WebGPURenderer({ stencil: true }). A render " +
      "target needs `stencilBuffer: true`, and so does a pass: pass(scene, camera, { stencilBuffer: true }).",
  );
}

/**
 * Three sorts opaque draws by distance too, so both lists need it.
 * @param {Renderer} renderer
 * @param {RenderCall} call
 * @param {THREE.Camera} camera
 */
function orderPasses(renderer, call, camera) {
  if (ordered.has(call)) return;
  ordered.add(call);
  const list = renderer._renderLists.get(call.scene, camera, renderer.lighting);
  orderItems(list.opaque);
  orderItems(list.transparent);
}

/**
 * Gives nothing while three only compiles, which must not start a one-shot.
 * @param {Subject} subject
 * @param {Node} frame
 * @returns {Draw | undefined}
 */
export function startDraw(
  { effect, materialPass, isShadow, step },
  { renderer, scene, object, camera },
) {
  /** @type {RenderCall[]} Shadow maps and post-processing are renders within a render. */
  const calls = renderer.info._calls;
  if (calls.length === 0) return undefined;
  if (step) return { renderer, scene, mesh: object, camera };
  if (!frameNumbers.has(calls[0])) frameNumbers.set(calls[0], renderer.info.calls);
  effect.startFrame(renderer, frameNumbers.get(calls[0]) ?? 0);
  // The graph sees the picture's camera, so that the shadow is of the shape that is seen.
  if (isShadow) return { renderer, scene, mesh: object, camera: calls.at(-2)?.camera ?? camera };
  if (materialPass.material.stencilWrite) checkStencil(renderer);
  if (effect.materials.length > 1) orderPasses(renderer, calls[calls.length - 1], camera);
  return { renderer, scene, mesh: object, camera };
}
