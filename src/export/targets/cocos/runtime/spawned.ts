import { _decorator, instantiate, Mat4, type Material, MeshRenderer, Node, Prefab, Vec3 } from "cc";
import { Effect } from "./effect";
import { EffectLayer } from "./layer";
import { cover, meshesOf } from "./model";
import { isAlive } from "./properties";
import { hasParameter } from "./values";

const { ccclass, property } = _decorator;

/** Cocos empties the fields of a component that it destroys. */
const endings = new WeakMap<SpawnedEffect, Promise<boolean>>();

/** An effect with layers, which are its node's children. It plays them as one. */
@ccclass("FxloomSpawned{{suffix}}")
export class SpawnedEffect extends Effect {
  @property({
    type: Node,
    tooltip: "What takes Material, which has the passes that are not layers.",
  })
  object: Node | null = null;

  @property({ tooltip: "Whether it plays once it is enabled. Otherwise it waits at its start." })
  playOnEnable = true;

  @property({ tooltip: "Whether a one-shot destroys its node at its end, as a spawned one does." })
  destroysItself = false;

  private attachedObject: Node | null = null;
  private wasPlayed = false;

  /** What `play` last gave. */
  get finished(): Promise<boolean> {
    return endings.get(this) ?? Promise.resolve(false);
  }

  play(speed?: number): Promise<boolean> {
    this.wasPlayed = true;
    endings.set(this, super.play(speed));
    return this.finished;
  }

  onEnable(): void {
    this.own.isOfSpawn = true;
    super.onEnable();
    if (this.wasPlayed) return;
    if (this.playOnEnable) this.play();
    else this.stop();
  }

  onDisable(): void {
    super.onDisable();
    // It goes on playing as it moves to another scene.
    this.wasPlayed = this.isChangingScene;
  }

  beforeDraw(): void {
    if (this.attachedObject !== this.object) this.attach();
    super.beforeDraw();
  }

  protected finish(): void {
    super.finish();
    // A listener may have played it again.
    if (this.destroysItself && !this.isPlaying) this.node.destroy();
  }

  protected attach(): void {
    this.attachedObject = this.object;
    super.attach();
  }

  protected findRenderers(): MeshRenderer[] {
    return this.layers().concat(this.material ? this.objectMeshes() : []);
  }

  protected drives({ effectAsset }: Material): boolean {
    return this.materials().some((it) => it.effectAsset === effectAsset);
  }

  protected putOn(material: Material): () => void {
    return cover(this.objectMeshes(), material);
  }

  protected sourceOf(name: string): Material | null {
    return this.materials().find((it) => hasParameter(it, name)) ?? super.sourceOf(name);
  }

  private objectMeshes(): MeshRenderer[] {
    return this.object?.isValid ? meshesOf(this.object) : [];
  }

  private layers(): MeshRenderer[] {
    const layers = this.node.children.filter((child) => child.getComponent(EffectLayer));
    return layers
      .map((it) => it.getComponent(MeshRenderer))
      .filter((it): it is MeshRenderer => !!it);
  }

  private materials(): Material[] {
    const all = [this.material, ...this.layers().map((it) => it.getSharedMaterial(0))];
    return all.filter((it): it is Material => !!it && isAlive(it));
  }
}

type Class<T> = new () => T;

export function spawnOn<T extends SpawnedEffect>(type: Class<T>, object: Node, prefab: Prefab): T {
  const effect = create(type, object, prefab);
  effect.object = object;
  object.addChild(effect.node);
  return effect;
}

export function spawnAt<T extends SpawnedEffect>(
  type: Class<T>,
  parent: Node,
  prefab: Prefab,
  place: Readonly<Vec3> | Readonly<Mat4>,
): T {
  if (!(place instanceof Vec3 || place instanceof Mat4)) {
    throw new TypeError(`An effect is spawned at a Vec3 or a Mat4, not at ${place}.`);
  }
  const effect = create(type, parent, prefab);
  if (place instanceof Vec3) effect.node.setPosition(place);
  else effect.node.matrix = place;
  effect.node.setParent(parent, true);
  return effect;
}

/** It starts as its node becomes active. */
function create<T extends SpawnedEffect>(type: Class<T>, parent: Node, prefab: Prefab): T {
  if (!(parent instanceof Node) || !parent.isValid) {
    throw new TypeError("An effect needs a node to be spawned under.");
  }
  const root: Node | null = prefab instanceof Prefab ? prefab.data : null;
  const effect = root?.getComponent(type) && instantiate(prefab).getComponent(type);
  if (!effect) throw new TypeError(`"${prefab?.name ?? prefab}" is not a prefab of this effect.`);
  effect.destroysItself = true;
  effect.play();
  return effect;
}
