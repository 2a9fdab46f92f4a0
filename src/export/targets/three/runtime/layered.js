// An effect that has layers. Each is an ordinary effect on a mesh of its own. `api.d.ts` describes
// what a game calls.

import { EventDispatcher } from "three";
import { bufferTexture } from "./buffers.js";
import { SPAWNED } from "./cover.js";
import { Effect } from "./effect.js";
import { releaseGeometry, takeGeometry } from "./shape.js";
import { Spawned } from "./spawned.js";

/** @import * as THREE from "three" */
/** @import { Definition, TextureSlot } from "./definition.js" */
/** @import { Options } from "./effect.js" */
/** @import { Shape } from "./shape.js" */

/**
 * `object` has the passes that are not layers.
 * @typedef {Pick<Definition, "timing" | "parameters" | "isFullscreen"> & {
 *   textures: Pick<TextureSlot, "name" | "source">[], variants: { name: string }[],
 *   object?: Definition, layers: { name: string, effect: Definition, shape: Shape }[]
 * }} LayeredDefinition
 */

/** @type {new () => EventDispatcher<{ finished: { object: Spawned } }>} */
const Dispatcher = EventDispatcher;

/**
 * @param {Pick<LayeredDefinition, "parameters" | "textures">} definition
 */
function namesIn({ parameters, textures }) {
  return [...parameters, ...textures].map((it) => it.name);
}

export class LayeredEffect extends Dispatcher {
  /** @type {Effect[]} */
  #parts;

  /**
   * @param {LayeredDefinition} definition
   * @param {Options} options
   */
  static async load(definition, options) {
    // Only the game's own meshes can have come from glTF.
    const loads = definition.layers.map((it) =>
      Effect.load(it.effect, { ...options, gltf: false }),
    );
    const own = definition.object && Effect.load(definition.object, options);
    const [onObject, ...layers] = await Promise.all([own, ...loads]);
    return new LayeredEffect(definition, layers, onObject);
  }

  /**
   * @param {LayeredDefinition} definition
   * @param {Effect[]} layers
   * @param {Effect | undefined} onObject
   */
  constructor(definition, layers, onObject) {
    super();
    this.definition = definition;
    this.variant = layers[0].variant;
    this.onObject = onObject;
    this.layers = definition.layers.map(({ name, shape }, index) => {
      return { name, effect: layers[index], geometry: takeGeometry(shape, this) };
    });
    this.#parts = onObject ? [onObject, ...layers] : layers;
    this.materials = this.#parts.flatMap((part) => part.materials);
    layers[0].addEventListener("finished", ({ object }) =>
      this.#finish(Reflect.get(object, SPAWNED)),
    );
  }

  get time() {
    return this.#parts[0].time;
  }

  set time(seconds) {
    for (const part of this.#parts) part.time = seconds;
  }

  get sceneTarget() {
    return this.#parts[0].sceneTarget;
  }

  set sceneTarget(target) {
    for (const part of this.#parts) part.sceneTarget = target;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    const names = namesIn(this.definition);
    if (!names.includes(name)) {
      throw new Error(
        `The effect has no parameter "${name}". It has: ${names.join(", ") || "none"}.`,
      );
    }
    for (const part of this.#parts) {
      if (namesIn(part.definition).includes(name)) part.set(name, value);
    }
  }

  /**
   * @param {THREE.Object3D} object
   * @param {{ speed?: number }} [options]
   */
  spawn(object, options) {
    checkParent(object);
    const spawned = new Spawned(this, object);
    spawned.play(options);
    object.add(spawned);
    return spawned;
  }

  /**
   * @param {THREE.Object3D} parent
   * @param {THREE.Vector3 | THREE.Matrix4} place
   * @param {{ speed?: number }} [options]
   */
  spawnAt(parent, place, options) {
    checkParent(parent);
    const spawned = new Spawned(this, undefined);
    if (Object(place).isVector3) spawned.position.copy(Object(place));
    else if (Object(place).isMatrix4) spawned.applyMatrix4(Object(place));
    else throw new TypeError(`Expected a Vector3 or a Matrix4, not ${place}.`);
    spawned.play(options);
    parent.attach(spawned);
    return spawned;
  }

  /** @param {string} name */
  buffer(name) {
    return bufferTexture(name, this.#parts);
  }

  clearBuffers() {
    for (const part of this.#parts) part.clearBuffers();
  }

  dispose() {
    for (const part of this.#parts) part.dispose();
    for (const { shape } of this.definition.layers) releaseGeometry(shape, this);
  }

  /** @param {Spawned} spawned */
  #finish(spawned) {
    try {
      this.dispatchEvent({ type: "finished", object: spawned });
    } finally {
      // A listener may have played it again.
      if (spawned.disposesItself && !spawned.isPlaying) spawned.dispose();
    }
  }
}

/** @param {THREE.Object3D} parent */
function checkParent(parent) {
  if (!parent?.isObject3D) throw new TypeError(`Expected a scene or a model, not ${parent}.`);
}
