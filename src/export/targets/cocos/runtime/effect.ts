import {
  _decorator,
  Component,
  director,
  EventHandler,
  Material,
  math,
  type Node,
  Renderer,
  UIRenderer,
  warn,
} from "cc";
import { ownTime, searchSoon } from "./assigned";
import { wrapped } from "./clock";
import { listeners } from "./frame";
import { OwnValues } from "./own-values";
import { Mode, PLAYBACK, Playback, TIMING, timingOf } from "./playback";
import { isAlive, isNumbers, readNumbers } from "./properties";
import { faultOf, stored, type Value } from "./values";

const { ccclass, property } = _decorator;

/** A loop's progress of 1 would show as the next loop's 0. */
const LAST_PROGRESS = 0.9999;

/**
 * Plays an effect on one object, and gives it values of its own.
 *
 * It must have no static `apply`: compiled to ES5, a subclass calls that to construct it.
 */
@ccclass("FxloomEffect{{suffix}}")
export class Effect extends Component {
  /** The node emits this, with the component, when a one-shot reaches its end. */
  static readonly FINISHED = "effect-finished";

  @property({
    type: Material,
    tooltip: "It is put on while this is enabled. Leave it empty if it is assigned already.",
  })
  material: Material | null = null;

  @property({ tooltip: "The speed to play at. A negative one plays backwards from the end." })
  speed = 1;

  @property({ type: [EventHandler], tooltip: "What to call when a one-shot reaches its end." })
  finishedEvents: EventHandler[] = [];

  private readonly playback = new Playback();
  protected readonly own = new OwnValues((material) => this.drives(material), this.playback);
  protected renderers: Renderer[] = [];
  private isOn = false;
  protected isChangingScene = false;
  private attachedMaterial: Material | null = null;
  private timed: Material["effectAsset"] = null;
  private takeOff?: () => void;
  private settle?: (hasFinished: boolean) => void;

  /** Seconds since it was played. A one-shot's stop at its duration. */
  get time(): number {
    const { once, duration } = this.current().timing;
    return once ? math.clamp(this.elapsed(), 0, duration) : this.elapsed();
  }

  /** Setting it is `setProgress`, so a tween or an animation clip can drive it. */
  @property({ range: [0, 1, 0.001], slide: true, tooltip: "Key this in an animation clip." })
  get progress(): number {
    const { once, duration } = this.current().timing;
    if (this.isKeyed()) return this.shownNumber("fx_progress") ?? 0;
    return once ? this.time / duration : wrapped(this.time / duration, 1);
  }

  set progress(progress: number) {
    this.setProgress(progress);
  }

  get isPlaying(): boolean {
    const { isRunning, hasEnded } = this.current();
    return this.isOn && isRunning && !hasEnded && !this.isKeyed();
  }

  /**
   * Puts the effect on if it is off, and plays it from the start. The promise gives true at a
   * one-shot's end, and false if it is stopped, played again or taken off before that.
   */
  play(speed: number = this.speed): Promise<boolean> {
    // A Button passes its event.
    const rate = finite(typeof speed === "number" ? speed : this.speed, "speed");
    this.enabled = true;
    this.conclude(false);
    this.current().start(Mode.Played, rate);
    return new Promise((resolve) => {
      this.settle = resolve;
    });
  }

  pause(): void {
    this.claim().anchor(this.elapsed(), false);
  }

  resume(): void {
    this.claim().anchor(this.elapsed(), true);
  }

  /** It goes on from there if it was playing. */
  seek(seconds: number): void {
    const { mode, isRunning, hasEnded } = this.current();
    const goesOn = isRunning && !hasEnded && (mode === Mode.Played || !this.isKeyed());
    this.playback.set(Mode.Played, finite(seconds, "time"), goesOn);
  }

  /** Holds it there, from 0 to 1. */
  setProgress(progress: number): void {
    const { once, duration } = this.current().timing;
    const share = math.clamp(finite(progress, "progress"), 0, once ? 1 : LAST_PROGRESS);
    this.playback.set(Mode.Played, share * duration, false);
  }

  /** Holds it at the start. */
  stop(): void {
    this.conclude(false);
    this.setProgress(0);
  }

  /** Gives the object back the materials that it had. */
  remove(): void {
    this.enabled = false;
  }

  /** Sets a parameter on this object alone. With `null`, it takes the material's again. */
  setProperty(name: string, value: Value): void {
    const [material, kept] = [this.sourceOf(name), stored(value)];
    const fault = material && faultOf(material, name, kept);
    if (fault) warn(fault);
    else this.own.set(name, kept);
  }

  /** Takes all parameters from the material again. */
  resetProperties(): void {
    for (const name of this.own.values.keys()) if (name !== PLAYBACK) this.own.set(name, null);
  }

  onEnable(): void {
    // What was played while the node was inactive starts now.
    if (!this.isChangingScene) this.playback.rewind();
    this.isOn = true;
    this.attach();
    this.current();
    listeners.add(this);
  }

  onDisable(): void {
    listeners.delete(this);
    this.isOn = false;
    this.detach();
    this.isChangingScene = this.enabled && isPersistent(this.node);
    if (this.isChangingScene) return;
    this.timed = null;
    this.playback.speed = 1;
    this.playback.set(Mode.Assigned, 0, true);
    this.conclude(false);
  }

  beginFrame(): void {
    const { playback } = this;
    if (playback.mode === Mode.Assigned || !playback.isAtEnd || this.isKeyed()) return;
    playback.end();
    this.finish();
  }

  beforeDraw(): void {
    if (this.attachedMaterial !== this.material) this.attach();
    const change = this.current().takeChange();
    if (change) this.own.set(PLAYBACK, this.playback.mode === Mode.Assigned ? null : change);
  }

  protected finish(): void {
    this.conclude(true);
    this.node.emit(Effect.FINISHED, this);
    EventHandler.emitEvents(this.finishedEvents, this);
  }

  /** The material that should have this parameter. */
  protected sourceOf(_name: string): Material | null {
    return this.source();
  }

  /** The renderers that the effect is on, or goes on. */
  protected findRenderers(): Renderer[] {
    return this.getComponents(Renderer);
  }

  protected drives(material: Material): boolean {
    return material.passes[0].getHandle(TIMING) !== 0;
  }

  /** Gives the function that takes it off again. */
  protected putOn(material: Material): () => void {
    const drawn = UIRenderer && this.getComponent(UIRenderer);
    if (!drawn) return () => {};
    const before = drawn.customMaterial;
    drawn.customMaterial = material;
    return () => {
      if (drawn.isValid && drawn.customMaterial === material) drawn.customMaterial = before;
    };
  }

  protected attach(): void {
    this.detach();
    this.renderers = this.findRenderers();
    this.attachedMaterial = this.material;
    if (this.material && isAlive(this.material)) this.takeOff = this.putOn(this.material);
    this.own.attach(this.renderers);
    searchSoon();
  }

  private detach(): void {
    this.takeOff?.();
    this.takeOff = undefined;
    this.own.attach([]);
    this.renderers = [];
  }

  /** The effect's material: the one to put on, or else the first that is assigned. */
  private source(): Material | null {
    if (this.material) return isAlive(this.material) ? this.material : null;
    if (!this.node) return null;
    for (const renderer of this.isOn ? this.renderers : this.findRenderers()) {
      if (!renderer.isValid) continue;
      const { customMaterial } = renderer as UIRenderer;
      for (const material of customMaterial ? [customMaterial] : renderer.sharedMaterials) {
        if (material && isAlive(material) && this.drives(material)) return material;
      }
    }
    return null;
  }

  /** The playback, with the timing of the effect that is there now. */
  private current(): Playback {
    const [{ playback }, material] = [this, this.source()];
    if (!material || material.effectAsset === this.timed) return playback;
    this.timed = material.effectAsset;
    playback.retime(timingOf(material));
    if (playback.mode === Mode.Assigned && playback.timing.once) {
      playback.start(Mode.Automatic, this.speed);
    }
    return playback;
  }

  /** Gives the object a time of its own, which goes on from its material's. */
  private claim(): Playback {
    const playback = this.current();
    if (playback.mode === Mode.Assigned) playback.detach(this.elapsed());
    return playback;
  }

  private elapsed(): number {
    if (this.playback.mode !== Mode.Assigned) return this.playback.time;
    const material = this.shown();
    return material ? ownTime(material) : 0;
  }

  /** Whether it shows the material's Progress, as it does with Autoplay off until it is played. */
  private isKeyed(): boolean {
    return this.playback.mode !== Mode.Played && this.shownNumber("fx_autoplay") === 0;
  }

  /** `alias` is a second name of a parameter, as the graph may have taken the usual one. */
  private shownNumber(alias: string): number | undefined {
    const material = this.shown();
    const handle = material?.passes[0].getHandle(alias);
    if (!material || !handle) return undefined;
    for (const [name, value] of this.own.values) {
      if (isNumbers(value) && material.passes[0].getHandle(name) === handle) return value[0];
    }
    return readNumbers(material, alias)[0];
  }

  /** What the first renderer draws with, which may be an instance that the game has changed. */
  private shown(): Material | null {
    const [first] = this.renderers;
    const drawn = first?.isValid ? first.getRenderMaterial(0) : null;
    const source = this.source();
    return drawn && isAlive(drawn) && drawn.effectAsset === source?.effectAsset ? drawn : source;
  }

  private conclude(hasFinished: boolean): void {
    this.settle?.(hasFinished);
    this.settle = undefined;
  }
}

/** The node's component of this class, which is added if there is none. */
export function effectOn<T extends Effect>(node: Node, type: new () => T, material?: Material): T {
  const effect = node.getComponent(type) ?? (node.addComponent(type) as T);
  if (material) effect.material = material;
  return effect;
}

/** Puts the effect on afresh, with the material's own values. */
export function applyEffect<T extends Effect>(
  node: Node,
  type: new () => T,
  material: Material,
): T {
  const effect = effectOn(node, type, material);
  effect.enabled = false;
  effect.resetProperties();
  effect.enabled = true;
  return effect;
}

/** Cocos disables an active persistent node for a moment, as it moves it to the next scene. */
function isPersistent(node: Node | null): boolean {
  return Boolean(node?.active && (director.isPersistRootNode(node) || isPersistent(node.parent)));
}

function finite(value: number, name: string): number {
  // An animation clip's event passes text.
  const number = Number(value);
  if (!Number.isFinite(number)) throw new RangeError(`An effect's ${name} cannot be ${value}.`);
  return number;
}
