// An effect's materials: a set of passes for each material that it replaces on a mesh.

import { MeshBasicMaterial } from "three";
import { updateNodes } from "./nodes.js";
import { adopt, createMaterialPass, materialsOf } from "./webgl/materials.js";

/** @import * as THREE from "three" */
/** @import { Effect } from "./effect.js" */
/** @import { MaterialPass } from "./webgl/materials.js" */

export class MaterialCache {
  /** Stands for every mesh's material, unless a pass keeps something of that. */
  plain = new MeshBasicMaterial();
  #effect;
  /** @type {Map<THREE.Material, MaterialPass[]>} */
  #passes = new Map();

  /** @param {Effect} effect */
  constructor(effect) {
    this.#effect = effect;
  }

  /** @param {THREE.Mesh} mesh */
  ownMaterials({ material }) {
    const adopts = this.#effect.definition.passes.some((pass) => pass.adopters);
    return adopts ? [material].flat().map((own) => own ?? this.plain) : [this.plain];
  }

  /**
   * They are freed with that material.
   * @param {THREE.Material} own
   */
  passesFor(own) {
    const known = this.#passes.get(own);
    if (known) return known;
    /** @type {MaterialPass[]} */
    const passes = [];
    const release = () => {
      own.removeEventListener("dispose", release);
      this.#passes.delete(own);
      disposePasses(passes);
    };
    own.addEventListener("dispose", release);
    this.#passes.set(own, passes);
    return passes;
  }

  /**
   * Three draws opaque materials in the order that they were made, so this goes pass by pass.
   * @param {THREE.Material[]} owns
   */
  prepare(owns) {
    const effect = this.#effect;
    for (const [index, pass] of effect.definition.passes.entries()) {
      for (const own of owns) {
        const passes = this.passesFor(own);
        passes[index] ??= createMaterialPass(effect, pass, own);
        adopt(passes[index]);
        updateNodes(effect, passes[index]);
      }
    }
  }

  dispose() {
    for (const passes of this.#passes.values()) disposePasses(passes);
  }
}

/** @param {MaterialPass[]} passes */
function disposePasses(passes) {
  for (const material of passes.flatMap(materialsOf)) material.dispose();
}
