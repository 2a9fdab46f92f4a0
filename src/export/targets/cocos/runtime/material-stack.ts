// Puts effects over a material slot's own material, and takes them off in any order.

import { type Material, type MeshRenderer, renderer } from "cc";
import { startFollowing } from "./follow";
import { releasePart, takePart } from "./part-materials";
import { isAlive } from "./properties";

/** What one slot had before any effect, and the effects since. The last one shows. */
interface Stack {
  shared: Material | null;
  instance: Material | null;
  effects: { material: Material }[];
}

interface Registry {
  stacks: WeakMap<MeshRenderer, Stack[]>;
  /** For each part material, the shared one that it stands in for. */
  originals: WeakMap<Material, Material | null>;
}

// The effects of two export folders may meet on one mesh.
const everywhere = globalThis as { fxloomStacks?: Registry };
if (!everywhere.fxloomStacks) {
  everywhere.fxloomStacks = { stacks: new WeakMap(), originals: new WeakMap() };
}
const { stacks, originals } = everywhere.fxloomStacks;

/** Gives the function that takes it off again. */
export function pushEffect(effect: Material, mesh: MeshRenderer, slot: number): () => void {
  const stack = stackOf(mesh, slot);
  const part = takePart(effect, mesh, slot, stack.instance ?? stack.shared);
  originals.set(part, stack.shared);
  // A new shared material would destroy the slot's instance, with all that the game set on it.
  const instance =
    stack.instance &&
    new renderer.MaterialInstance({ parent: part, owner: mesh, subModelIdx: slot });
  const entry = { material: instance ?? part };
  stack.effects.push(entry);
  mesh.setMaterialInstance(entry.material, slot);
  const shown = mesh.getRenderMaterial(slot);
  if (shown?.parent) startFollowing(shown, part);
  return () => {
    stack.effects.splice(stack.effects.indexOf(entry), 1);
    if (mesh.isValid && stacks.get(mesh)?.[slot] === stack && showsEffect(mesh, slot)) {
      const own = stack.instance && isAlive(stack.instance) ? stack.instance : stack.shared;
      mesh.setMaterialInstance(stack.effects[stack.effects.length - 1]?.material ?? own, slot);
    }
    instance?.destroy();
    releasePart(part);
  };
}

/** False once the game has given the slot another material. */
function showsEffect(mesh: MeshRenderer, slot: number): boolean {
  const shown = mesh.getRenderMaterial(slot) ?? null;
  return shown !== null && originals.has(shown.parent ?? shown);
}

function stackOf(mesh: MeshRenderer, slot: number): Stack {
  const all = stacks.get(mesh) ?? [];
  stacks.set(mesh, all);
  if (all[slot] && showsEffect(mesh, slot)) return all[slot];
  const [shown, shared] = [mesh.getRenderMaterial(slot), mesh.getSharedMaterial(slot) ?? null];
  // A copy of a node that had an effect on starts with that effect's material.
  all[slot] =
    shared && originals.has(shared)
      ? { shared: originals.get(shared) ?? null, instance: null, effects: [] }
      : { shared, instance: shown?.parent ? shown : null, effects: [] };
  return all[slot];
}
