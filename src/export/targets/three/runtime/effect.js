// An effect: its parameters and the meshes that it is on. `api.d.ts` describes what a game calls.

import { EventDispatcher, MathUtils } from "three";
import { Buffers, bufferTexture } from "./buffers.js";
import { pageTime } from "./clock.js";
import { APPLIED, cover, EFFECT, meshesOf, uncover } from "./cover.js";
import { MaterialCache } from "./materials.js";
import { expectNodes } from "./nodes.js";
import { Objects } from "./objects.js";
import { exportedRamp, rampTexture } from "./ramps.js";
import { CLOCK_PERIOD } from "./steps.js";
import { leaseCopy, loadTexture, textureWanted, WHITE } from "./textures.js";
import { Timeline } from "./timeline.js";
import { shaderValue, wrongValue } from "./values.js";

/** @import * as THREE from "three" */
/** @import { Definition, TextureSlot } from "./definition.js" */
/** @import { Lease } from "./textures.js" */
/** @import { View } from "./webgl/draw.js" */

/** @typedef {{ gltf?: boolean, variant?: string, realTime?: boolean }} Options */

/**
 * The page's time is read once a frame, so that all effects, passes and shadows agree.
 * @typedef {{ renderer?: object, number: number, page: number }} Frame
 */
/** @type {WeakMap<object, Frame>} By renderer. */
const frames = new WeakMap();

/** @type {new () => EventDispatcher<{ finished: { object: THREE.Object3D, index?: number } }>} */
const Dispatcher = EventDispatcher;

export class Effect extends Dispatcher {
  /** @type {THREE.RenderTarget | undefined} What lies behind the effect, if it reads that. */
  sceneTarget;
  /** @type {Record<string, number | number[]>} As the shader reads them, by identifier. */
  values = {};
  /** @type {Map<string, THREE.Texture>} As they were given, by identifier. */
  textures = new Map();
  /** @type {Record<string, THREE.Texture>} What the shader reads in their place. */
  maps = {};
  /** @type {MaterialCache} */
  cache = new MaterialCache(this);
  /** @type {THREE.Material[]} One for each pass, in drawing order. */
  materials = [];
  /** @type {Record<string, THREE.IUniform>} What all its materials get under WebGL. */
  uniforms = { params: { value: {} } };
  /** @type {View | undefined} What those were last set for. */
  view;
  /** Goes up with each change of a value, a texture or the time. */
  version = 0;
  /** @type {Frame} The one that is being drawn. */
  frame = { renderer: undefined, number: -1, page: 0 };
  /** The clock in that frame, as the shader reads it. */
  shaderClock = 0;
  /** @type {Map<string, Lease>} */
  #leases = new Map();
  #variant;

  /**
   * @param {Definition} definition
   * @param {Options} options
   */
  static async load(definition, options) {
    const effect = new Effect(definition, options);
    const loads = definition.textures.map(async (slot) => {
      const chosen = { ...slot, ...effect.#variant?.textures[slot.identifier] };
      if (chosen.keys) return exportedRamp(effect, slot, chosen.keys);
      return chosen.url ? loadTexture(chosen.url, chosen, !effect.gltf) : WHITE;
    });
    const [textures] = await Promise.all([Promise.all(loads), expectNodes(definition)]);
    for (const [index, texture] of textures.entries()) {
      effect.#setTexture(definition.textures[index], texture);
    }
    const { cache } = effect;
    cache.prepare([cache.plain]);
    effect.materials = cache.passesFor(cache.plain).map((it) => it.material);
    return effect;
  }

  /**
   * @param {Definition} definition
   * @param {Options} options
   */
  constructor(definition, { gltf = false, variant, realTime = definition.timing.realTime }) {
    super();
    this.#variant = definition.variants.find((it) => it.name === variant);
    if (variant !== undefined && !this.#variant) {
      const names = definition.variants.map((it) => it.name).join(", ") || "none";
      throw new Error(`The effect has no variant "${variant}". It has: ${names}.`);
    }
    this.definition = definition;
    this.gltf = gltf;
    this.variant = variant;
    this.timeline = new Timeline(realTime);
    /** @type {Objects} */
    this.objects = new Objects(this);
    /** @type {Buffers | undefined} */
    this.buffers = definition.buffers && new Buffers(this);
    const changed = new Map(Object.entries(this.#variant?.values ?? {}));
    for (const { identifier, default: numbers } of definition.parameters) {
      this.#store(identifier, changed.get(identifier) ?? numbers);
    }
  }

  get time() {
    return this.timeline.fixed;
  }

  set time(seconds) {
    if ((seconds === undefined) !== (this.time === undefined)) this.objects.version++;
    this.timeline.fixed = seconds;
    this.#readClock();
    this.version++;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    const { parameters, textures } = this.definition;
    const parameter = parameters.find((it) => it.name === name);
    const slot = textures.find((it) => it.name === name);
    if (parameter) {
      const numbers = shaderValue(this, parameter, value);
      // A colour without an alpha keeps the one that it had.
      const rest = [this.values[parameter.identifier]].flat().slice(numbers.length);
      this.#store(parameter.identifier, [...numbers, ...rest]);
      if (parameter.perInstance) this.objects.version++;
    } else if (slot) {
      const wanted = textureWanted(slot, value);
      if (wanted && !slot.keys) throw wrongValue(name, wanted, value);
      this.#setTexture(slot, wanted ? rampTexture(this, slot, value) : Object(value));
    } else {
      const names = [...parameters, ...textures].map((it) => it.name).join(", ") || "none";
      throw new Error(`The effect has no parameter "${name}". It has: ${names}.`);
    }
    this.version++;
  }

  /**
   * @template {THREE.Object3D} Model
   * @param {Model} model
   */
  apply(model) {
    const meshes = meshesOf(model);
    for (const mesh of meshes) {
      const earlier = mesh[APPLIED]?.effect;
      if (earlier !== this) earlier?.objects?.forget(mesh, model);
      uncover(mesh);
    }
    this.cache.prepare([...new Set(meshes.flatMap((mesh) => this.cache.ownMaterials(mesh)))]);
    for (const mesh of meshes) cover(this, mesh, model);
    return model;
  }

  /**
   * @template {THREE.Object3D} Model
   * @param {Model} model
   */
  remove(model) {
    for (const mesh of meshesOf(model)) {
      if (mesh[APPLIED]?.effect !== this) continue;
      this.objects.forget(mesh, model);
      uncover(mesh);
    }
    return model;
  }

  /** @param {THREE.Object3D} model */
  isOn(model) {
    /** @type {(material: unknown) => boolean} */
    const isOwn = (it) => (Array.isArray(it) ? it.some(isOwn) : Object(it)[EFFECT] === this);
    return meshesOf(model).some((mesh) => isOwn(mesh.material));
  }

  /**
   * @param {THREE.Object3D} object
   * @param {number} [index]
   */
  instance(object, index) {
    return this.objects.instance(object, index);
  }

  /**
   * @param {THREE.Object3D} object
   * @param {{ speed?: number }} [options]
   */
  play(object, options) {
    return this.instance(object).play(options);
  }

  /** @param {string} name */
  buffer(name) {
    return bufferTexture(name, [this]);
  }

  clearBuffers() {
    this.buffers?.clear();
  }

  dispose() {
    this.buffers?.dispose();
    this.cache.dispose();
    for (const lease of this.#leases.values()) lease.release();
    this.objects.dispose();
    this.timeline.clear();
  }

  /**
   * Gives whether this is the effect's first draw of the frame.
   * @param {object} renderer
   * @param {number} number
   */
  startFrame(renderer, number) {
    if (this.frame.number === number && this.frame.renderer === renderer) return false;
    let frame = frames.get(renderer);
    if (frame?.number !== number) {
      frame = { renderer, number, page: pageTime() };
      frames.set(renderer, frame);
    }
    this.frame = frame;
    this.#readClock();
    for (const [identifier, { version }] of this.textures)
      Object.assign(this.maps[identifier], { version });
    return true;
  }

  #readClock() {
    const seconds = this.timeline.clockAt(this.frame.page);
    this.shaderClock = MathUtils.euclideanModulo(seconds, CLOCK_PERIOD);
    this.objects.followClock(seconds);
  }

  /**
   * @param {string} identifier
   * @param {number[]} numbers
   */
  #store(identifier, numbers) {
    this.values[identifier] = numbers.length > 1 ? numbers : numbers[0];
  }

  /**
   * @param {TextureSlot} slot
   * @param {THREE.Texture} given
   */
  #setTexture(slot, given) {
    const lease = leaseCopy(given, slot);
    this.#leases.get(slot.identifier)?.release();
    this.#leases.set(slot.identifier, lease);
    this.textures.set(slot.identifier, given);
    this.maps[slot.identifier] = lease.texture;
  }
}
