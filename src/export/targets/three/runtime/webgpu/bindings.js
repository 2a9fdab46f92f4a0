// The nodes behind a stage's variables and functions, and what keeps their values up to date.

import * as THREE from "three";
import { groundOf } from "../ground.js";
import { hasInstances } from "../instancing.js";
import { turnOf } from "../strips.js";
import { fogFunction } from "./fog.js";
import { INPUTS } from "./inputs.js";
import { instanceId } from "./mesh.js";
import { MODEL_INPUTS, modelReader, modelShift } from "./model.js";
import { sceneReader } from "./scene.js";
import { Table } from "./table.js";
import { isLayered, kindOf, loadTexel, sample, textureNode } from "./texture.js";
import { TSL } from "./tsl.js";

/** @import { Effect } from "../effect.js" */
/** @import { MaterialPass } from "../webgl/materials.js" */
/** @import { Changes } from "./changes.js" */
/** @import { Read } from "./texture.js" */
/** @import { Builder, Draw, Node, PassCode } from "./tsl.js" */

/**
 * What a shader is built for. `rebuild` has three build it again. `step` is set for a pass that
 * draws into a buffer.
 * @typedef {{ effect: Effect, materialPass: MaterialPass, code: PassCode, isShadow: boolean, changes: Changes,
 *   rebuild(): void, step?: { time: number } }} Subject
 */

/** The arguments of each kind of function, after the UV. */
const READS = { read: [], level: ["level"], gradient: ["per_x", "per_y"] };

/** Stands for the values of a mesh's instances, until it is drawn. */
const NO_INSTANCES = new THREE.DataTexture(new Float32Array(4), 1, 1, undefined, THREE.FloatType);
NO_INSTANCES.needsUpdate = true;

const point = new THREE.Vector3();

/** Those of one stage of one shader. */
export class Bindings {
  /** @type {((draw: Draw) => void)[]} */
  #updates = [];
  /** @type {Map<string, Node>} */
  #shared = new Map();

  /**
   * @param {Builder} builder
   * @param {Subject} subject
   * @param {"vertex" | "fragment"} stage
   */
  constructor(builder, subject, stage) {
    this.builder = builder;
    this.subject = subject;
    this.effect = subject.effect;
    this.stage = stage;
  }

  /** @param {Draw} draw */
  update(draw) {
    for (const update of this.#updates) update(draw);
  }

  /**
   * @param {string} name `fx_KIND_KEY`.
   * @param {string} type
   * @returns {Node}
   */
  variable(name, type) {
    const [, kind, key] = name.split(/^fx_([a-z]+)_/);
    if (kind === "param") return this.#parameter(key, type);
    if (kind === "size") return TSL.vec2(TSL.textureSize(this.#map(key)));
    if (kind === "turn") return this.#uniform(type, () => turnOf(this.effect.maps[`fx_${key}`]));
    if (kind === "shift") return modelShift(this, key.replace("model_", ""));
    return (INPUTS[key] ?? MODEL_INPUTS[key])(this);
  }

  /**
   * A function that reads a texture or the fog.
   * @param {string} name `fx_KIND_OWNER_KEY`.
   * @returns {Node}
   */
  function(name) {
    if (name === "fx_fog_at") return fogFunction(this.builder);
    const [, kind, owner, key] = name.split(/^fx_([a-z]+)_([a-z]+)_/);
    const map = owner === "map" && this.#map(`map_${key}`);
    /** @type {(read: Read) => Node} */
    const read = map
      ? (read) => sample(this.builder, map, read)
      : (owner === "model" ? modelReader : sceneReader)(this, key);
    const place = (map ? isLayered(map) : key === "environment") ? "vec3" : "vec2";
    const args = ["uv", ...READS[/** @type {keyof typeof READS} */ (kind)]];
    const inputs = args.map((name) => ({ name, type: name === "level" ? "float" : place }));
    // Three's arguments object cannot be asked for a name that it lacks.
    const body = (/** @type {Record<string, Node>} */ given) =>
      read({ uv: given.uv, ...Object.fromEntries(inputs.map(({ name }) => [name, given[name]])) });
    return TSL.Fn(body).setLayout({ name, type: "vec4", inputs });
  }

  /**
   * Makes a node once for the stage.
   * @param {string} key
   * @param {() => Node} create
   */
  once(key, create) {
    if (!this.#shared.has(key)) this.#shared.set(key, create());
    return this.#shared.get(key);
  }

  /**
   * A uniform that all the material's meshes share in a render.
   * @param {string} type
   * @param {(draw: Draw) => unknown} get
   */
  uniform(type, get) {
    return this.#uniform(type, get).setGroup(TSL.renderGroup);
  }

  /**
   * A uniform that is set for each mesh.
   * @param {string} type
   * @param {(draw: Draw) => unknown} get
   */
  meshUniform(type, get) {
    this.subject.changes.isAlways = true;
    return this.#uniform(type, get);
  }

  /**
   * A texture that all the material's meshes share.
   * @param {THREE.Texture} first
   * @param {() => THREE.Texture} get
   */
  texture(first, get) {
    this.subject.changes.textures.push({ get });
    return this.#texture(first, get);
  }

  /**
   * A texture that is set for each mesh.
   * @param {THREE.Texture} first
   * @param {(draw: Draw) => THREE.Texture} get
   */
  meshTexture(first, get) {
    this.subject.changes.isAlways = true;
    return this.#texture(first, get);
  }

  /**
   * One of the vec4s that each mesh or instance has: its playback, or a per-instance parameter.
   * @param {number} row
   * @returns {Node}
   */
  objectRow(row) {
    const { objects } = this.effect;
    if (!hasInstances(this.builder.object)) return this.#meshRow(row);
    const rows = this.once("instances", () =>
      this.meshTexture(NO_INSTANCES, ({ mesh }) => objects.texture(mesh)),
    );
    return loadTexel(rows, instanceId(this.builder).mul(objects.rowCount).add(row));
  }

  /**
   * @param {number} row
   * @returns {Node}
   */
  #meshRow(row) {
    const { objects } = this.effect;
    const { changes, isShadow } = this.subject;
    const own = TSL.uniform("vec4");
    this.#updates.push(({ mesh }) => own.value.fromArray(objects.rows(mesh), 4 * row));
    // Three renews every mesh's uniforms there anyway.
    if (isShadow) return own;
    changes.table ??= new Table(this.effect);
    const { table } = changes;
    const buffer = this.once("table", () => table.createNode());
    const place = this.once("place", () =>
      this.#uniform("int", ({ mesh }) => table.placeOf(mesh, objects.writes(mesh))),
    );
    return place.lessThan(0).select(own, buffer.element(place.max(0).add(row)));
  }

  /**
   * @param {string} type
   * @param {(draw: Draw) => unknown} get
   * @returns {Node}
   */
  #uniform(type, get) {
    const node = TSL.uniform(type);
    this.#updates.push((draw) => {
      const value = get(draw);
      if (Array.isArray(value)) node.value.fromArray(value);
      else if (typeof value === "object") node.value.copy(value);
      else node.value = value;
    });
    return node;
  }

  /**
   * One of another kind needs another shader, and so shows from the next frame.
   * @param {THREE.Texture} first
   * @param {(draw: Draw) => THREE.Texture} get
   * @returns {Node}
   */
  #texture(first, get) {
    const node = Object.assign(textureNode(first), { mergeable: false });
    const kind = kindOf(first);
    this.#updates.push((draw) => {
      const texture = get(draw);
      if (kindOf(texture) === kind) node.value = texture;
      else this.subject.rebuild();
    });
    return node;
  }

  /** @param {string} key `map_IDENTIFIER`. */
  #map(key) {
    const current = () => this.effect.maps[`fx_${key}`];
    return this.once(key, () => this.texture(current(), current));
  }

  /**
   * Each mesh has a copy, so that a game may set it between two draws.
   * @param {string} identifier
   * @param {string} type
   */
  #parameter(identifier, type) {
    const { definition, objects, values } = this.effect;
    const index = objects.parameters.findIndex((it) => it.identifier === identifier);
    const size = Number(type.at(-1)) || 1;
    const lanes = "xyzw".slice(0, size);
    const hasMesh = !this.subject.step;
    if (hasMesh && index >= 0) return this.objectRow(1 + index)[lanes];
    if (hasMesh && identifier === definition.groundHeight) {
      const height = (/** @type {Draw} */ { mesh }) => groundOf(mesh)?.getWorldPosition(point).y;
      return this.meshUniform(type, (draw) => height(draw) ?? values[identifier]);
    }
    if (!type.startsWith("mat")) return this.#uniform(type, () => values[identifier]);
    // By columns, as three lays a `mat2` uniform out for one backend only.
    const columns = Array.from({ length: size }, (_, column) =>
      this.#uniform(`vec${size}`, () => [values[identifier]].flat().slice(size * column)),
    );
    return TSL[type](...columns);
  }
}
