import { _decorator, Component, type Material, MeshRenderer, type Node } from "cc";
import { Effect } from "./effect";
import { pushEffect } from "./material-stack";

const { ccclass } = _decorator;

/**
 * Plays an effect on every mesh under a node. Given a material, it puts that on and keeps each
 * part's own maps. Without one, it plays the parts that have the effect assigned.
 */
@ccclass("FxloomModel{{suffix}}")
export class EffectModel extends Effect {
  /** The UUID of the effect asset. Empty stands for any. */
  protected readonly effect: string = "";

  protected findRenderers(): MeshRenderer[] {
    return meshesOf(this.node);
  }

  protected drives(material: Material): boolean {
    const { effectAsset } = material;
    if (this.material) return effectAsset === this.material.effectAsset;
    return this.effect ? effectAsset?.uuid === this.effect : super.drives(material);
  }

  protected putOn(material: Material): () => void {
    return cover(this.renderers as MeshRenderer[], material);
  }
}

/** All under the node but the layers of spawned effects, which may be another folder's. */
export function meshesOf(node: Node): MeshRenderer[] {
  const isLayer = (mesh: MeshRenderer) =>
    mesh.getComponents(Component).some((it) => "isLayer" in it);
  return node.getComponentsInChildren(MeshRenderer).filter((mesh) => !isLayer(mesh));
}

/** Puts the material on every part. Gives the function that takes it off again. */
export function cover(meshes: MeshRenderer[], material: Material): () => void {
  const removals: (() => void)[] = [];
  for (const mesh of meshes) {
    mesh.mesh?.renderingSubMeshes.forEach((_, slot) => {
      removals.push(pushEffect(material, mesh, slot));
    });
  }
  return () => {
    for (const remove of removals) remove();
  };
}
