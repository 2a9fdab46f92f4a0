// What `apply` does to a mesh, how that is undone, and how a clone keeps it.

import { withPassGroups } from "./geometry.js";
import { GROUND, groundOf } from "./ground.js";

/** @import * as THREE from "three" */
/** @import { Effect } from "./effect.js" */
/** @import { State } from "./objects.js" */

/** The key of a material's effect, which is the same in every export folder. */
export const EFFECT = Symbol.for("fxloom.effect");

/** Likewise, the key of what `apply` did to a mesh. */
export const APPLIED = Symbol.for("fxloom.applied");

/** Likewise, the key of a layer's spawned effect. A layer is no part of the model that it is in. */
export const SPAWNED = Symbol.for("fxloom.spawned");

/**
 * @typedef {THREE.Mesh & { [APPLIED]?: { effect: Effect, model: THREE.Object3D, state?: State,
 *   changes: { key: string, before: unknown, after: unknown }[] } }} CoveredMesh
 */
/**
 * A mesh alone, or every mesh in anything else.
 * @param {THREE.Object3D} model
 * @returns {CoveredMesh[]}
 */
export function meshesOf(model) {
  if (!model?.isObject3D) {
    throw new TypeError(`Expected a mesh or a model, such as gltf.scene, not ${model}.`);
  }
  if ("material" in model) return [/** @type {THREE.Mesh} */ (model)];
  const meshes = model.getObjectsByProperty("isMesh", true).filter((it) => !(SPAWNED in it));
  return /** @type {THREE.Mesh[]} */ (meshes);
}

/**
 * @param {Effect} effect
 * @param {CoveredMesh} mesh
 * @param {THREE.Object3D} model
 */
export function cover(effect, mesh, model) {
  const { completions, passes, leavesBounds, shadows } = effect.definition;
  const owns = effect.cache.ownMaterials(mesh);
  const materialPasses = owns.flatMap((own) => effect.cache.passesFor(own));
  const materials = materialPasses.map((it) => it.material);
  let { geometry } = mesh;
  for (const complete of completions) geometry = complete(geometry, effect.gltf);
  if (passes.length > 1) geometry = withPassGroups(geometry, owns.length > 1, passes.length);
  const properties = {
    material: materials.length > 1 ? materials : materials[0],
    ...(geometry !== mesh.geometry && { geometry }),
    ...(leavesBounds && { frustumCulled: false }),
    ...shadows?.(effect, mesh, materialPasses),
    clone: cloneMesh,
  };
  const changes = Object.entries(properties).map(([key, after]) => {
    return { key, before: Reflect.get(mesh, key), after };
  });
  Object.assign(mesh, properties, { [APPLIED]: { effect, model, state: undefined, changes } });
  if (model !== mesh && !Object.hasOwn(model, "clone")) Object.assign(model, { clone: cloneModel });
}

/**
 * What the game has replaced since then stays.
 * @param {CoveredMesh} mesh
 */
export function uncover(mesh) {
  for (const { key, before, after } of mesh[APPLIED]?.changes ?? []) {
    if (Reflect.get(mesh, key) === after) Reflect.set(mesh, key, before);
  }
  mesh[APPLIED] = undefined;
}

/**
 * Three's `clone` leaves out hooks and shadow materials, so the copy gets the effect anew. A
 * group's `clone` and `SkeletonUtils.clone` call this for each mesh.
 * @this {CoveredMesh}
 * @param {boolean} [recursive]
 */
function cloneMesh(recursive) {
  const { effect, changes = [] } = this[APPLIED] ?? {};
  const kept = changes.filter(({ key, after }) => Reflect.get(this, key) === after);
  const clone =
    changes.find(({ key }) => key === "clone")?.before ?? Object.getPrototypeOf(this).clone;
  for (const { key, before } of kept) Reflect.set(this, key, before);
  /** @type {CoveredMesh} */
  let copy;
  try {
    copy = clone.call(this, recursive);
  } finally {
    for (const { key, after } of kept) Reflect.set(this, key, after);
  }
  if (groundOf(this)) Object.assign(copy, { [GROUND]: groundOf(this) });
  if (effect && kept.some(({ key }) => key === "material")) {
    effect.cache.prepare(effect.cache.ownMaterials(copy));
    cover(effect, copy, copy);
    effect.objects.copyValues(this, copy);
  }
  return copy;
}

/**
 * Makes the copy's meshes one model again.
 * @this {THREE.Object3D}
 * @param {boolean} [recursive]
 */
function cloneModel(recursive) {
  /** @type {THREE.Object3D} */
  const copy = Object.getPrototypeOf(this).clone.call(this, recursive);
  const sources = meshesOf(this);
  for (const [index, mesh] of meshesOf(copy).entries()) {
    const applied = mesh[APPLIED];
    if (applied && sources[index]?.[APPLIED]?.model === this) applied.model = copy;
  }
  return Object.assign(copy, { clone: cloneModel });
}
