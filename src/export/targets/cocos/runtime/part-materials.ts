// The effect's material with one part's maps. All models with such a part share it.

import { gfx, Mat4, Material, type MeshRenderer, type Node, SkinnedMeshRenderer, Vec4 } from "cc";
import { startFollowing } from "./follow";
import { hasOwnPose, isInstanced } from "./instancing";
import { isTwoSided, type PartSettings, readMaterial } from "./model-material";
import { isAlive } from "./properties";

interface Entry {
  key: string;
  users: number;
}

/** This many that nothing uses are kept, as an effect that came off is likely to go on again. */
const MAX_IDLE = 64;

const idle = new Set<Material>();
const byKey = new Map<string, Material>();
const entries = new Map<Material, Entry>();
const ids = new WeakMap<object, number>();
let nextId = 1;

/** `own` is the part's own material. Give the result back with `releasePart`. */
export function takePart(
  effect: Material,
  mesh: MeshRenderer,
  slot: number,
  own: Material | null,
): Material {
  const subMesh = mesh.mesh?.renderingSubMeshes[slot];
  const isRead = own !== null && isAlive(own) && effect.passes[0].getHandle("fx_model_color") !== 0;
  const { macros, values }: PartSettings = isRead
    ? readMaterial(own, effect)
    : { macros: {}, values: {} };
  const isColor = ({ name }: gfx.Attribute) => name === gfx.AttributeName.ATTR_COLOR;
  macros.USE_VERTEX_COLOR = subMesh?.attributes.some(isColor) ?? false;
  macros.USE_INSTANCING = suitsInstancing(effect, mesh, own);
  if (mesh instanceof SkinnedMeshRenderer && effect.passes[0].getHandle("fx_rest_x")) {
    Object.assign(values, restTransform(mesh));
  }
  const hasTwoSides = isRead && isTwoSided(own);

  // Cocos would draw two meshes without indices as one, if they had the same material.
  const objects = [effect, own?.parent ?? own, subMesh].map(idOf);
  const spelt = Object.keys(values).map((name) => {
    const value = values[name];
    return typeof value === "number" || value instanceof Vec4 ? value : idOf(value);
  });
  const key = JSON.stringify([objects, hasTwoSides, macros, spelt]);
  const part = byKey.get(key) ?? create(effect, { macros, values }, hasTwoSides);
  byKey.set(key, part);
  idle.delete(part);
  entries.set(part, { key, users: (entries.get(part)?.users ?? 0) + 1 });
  return part;
}

export function releasePart(part: Material): void {
  const entry = entries.get(part);
  if (!entry || --entry.users > 0) return;
  idle.add(part);
  if (idle.size <= MAX_IDLE) return;
  const [oldest] = Array.from(idle);
  byKey.delete(entries.get(oldest)?.key ?? "");
  entries.delete(oldest);
  idle.delete(oldest);
  oldest.destroy();
}

/**
 * Cocos does not sort instances by depth, needs a project's help to batch skinned ones, and may run
 * out of attributes under light probes. For those the choice stays with the two materials.
 */
function suitsInstancing(effect: Material, mesh: MeshRenderer, own: Material | null): boolean {
  if (hasOwnPose(mesh)) return false;
  if (isInstanced(effect) || (own && isAlive(own) && isInstanced(own))) return true;
  const { phase } = effect.passes[0];
  const blends = effect.passes.some((it) => it.phase === phase && it.blendState.targets[0].blend);
  return !blends && !(mesh instanceof SkinnedMeshRenderer) && !mesh.bakeSettings.useLightProbe;
}

function create(
  effect: Material,
  { macros, values }: PartSettings,
  hasTwoSides: boolean,
): Material {
  const states = effect.passes.map(({ rasterizerState: { cullMode } }) =>
    hasTwoSides && cullMode === gfx.CullMode.BACK
      ? { rasterizerState: { cullMode: gfx.CullMode.NONE } }
      : {},
  );
  const part = new Material();
  part.copy(effect, { defines: macros, states });
  part.name = effect.name;
  for (const name of Object.keys(values)) part.setProperty(name, values[name]);
  startFollowing(part, effect);
  return part;
}

/** Cocos draws a skinned mesh in its root's space. The nodes between turn it upright and scale it. */
function restTransform(mesh: SkinnedMeshRenderer): PartSettings["values"] {
  const root = mesh.skinningRoot;
  if (!root || !mesh.node.isChildOf(root)) return {};
  const [all, step] = [new Mat4(), new Mat4()];
  for (let node: Node | null = mesh.node; node && node !== root; node = node.parent) {
    Mat4.multiply(all, Mat4.fromRTS(step, node.rotation, node.position, node.scale), all);
  }
  return {
    fx_rest_x: new Vec4(all.m00, all.m04, all.m08, all.m12),
    fx_rest_y: new Vec4(all.m01, all.m05, all.m09, all.m13),
    fx_rest_z: new Vec4(all.m02, all.m06, all.m10, all.m14),
  };
}

function idOf(object: object | null | undefined): number {
  if (!object) return 0;
  const id = ids.get(object) ?? nextId++;
  ids.set(object, id);
  return id;
}
