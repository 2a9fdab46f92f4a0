import { director, type Material } from "cc";
import { clock, shaderTime, WRAP, wrapped } from "./clock";

/** The property that holds an anchor, and the mode. */
export const PLAYBACK = "fx_playback";

/** Every exported effect has this property, and no other does. */
export const TIMING = "fx_timing";

export enum Mode {
  /** The object has no time of its own, and a one-shot repeats. */
  Assigned = -1,
  /** It runs by itself, so the material's Autoplay and Progress count. */
  Automatic = 0,
  Played = 1,
}

export interface Timing {
  duration: number;
  once: boolean;
  realTime: boolean;
}

export function timingOf(material: Material | null): Timing {
  const numbers = material?.passes?.[0]?.properties[TIMING]?.value;
  const [duration, once, realTime] = Array.isArray(numbers) ? numbers : [1, 0, 0];
  return { duration, once: once === 1, realTime: realTime === 1 };
}

/** The length of the frame that is being drawn, on the effect's clock. */
export function frameSeconds({ realTime }: Timing): number {
  return (director.root?.frameTime ?? 0) * (realTime ? 1 : clock.rate);
}

let turns = 0;

/** An effect's time on one object. */
export class Playback {
  timing = timingOf(null);
  mode = Mode.Assigned;
  speed = 1;
  isRunning = true;
  /** A one-shot's time goes on after its end, for the nodes that read Time. */
  hasEnded = false;

  /** Of two, the one that was played or sought later has the greater. It is 0 if neither happened. */
  turn = 0;

  private timeAtAnchor = 0;
  private clockAtAnchor = 0;
  private epoch?: number;

  get time(): number {
    const since = this.isRunning ? this.now() - this.clockAtAnchor : 0;
    return this.timeAtAnchor + this.speed * since;
  }

  /** What the frame that is being drawn adds to `time`. The clock has yet to count it. */
  get frameStep(): number {
    return this.isRunning ? this.speed * frameSeconds(this.timing) : 0;
  }

  get isAtEnd(): boolean {
    if (!this.timing.once || !this.isRunning || this.hasEnded) return false;
    // Frames that add up to the duration may fall short of it by rounding.
    return this.speed < 0 ? this.time <= 1e-6 : this.time >= this.timing.duration - 1e-6;
  }

  /** From the start, or from the end if the speed is negative. */
  start(mode: Mode, speed: number): void {
    this.speed = speed;
    this.set(mode, speed < 0 ? this.timing.duration : 0, true);
  }

  set(mode: Mode, time: number, isRunning: boolean): void {
    this.mode = mode;
    this.turn = ++turns;
    this.hasEnded = false;
    this.anchor(time, isRunning);
  }

  /** Leaves the material's clock, at the time that it shows. */
  detach(time: number): void {
    this.set(Mode.Automatic, time, true);
    this.turn = 0;
  }

  anchor(time: number, isRunning: boolean): void {
    this.timeAtAnchor = time;
    this.clockAtAnchor = this.now();
    this.isRunning = isRunning;
    this.epoch = undefined;
  }

  /** Drops the time that has passed since it was last set. */
  rewind(): void {
    this.anchor(this.timeAtAnchor, this.isRunning);
  }

  end(): void {
    if (this.speed < 0) this.anchor(0, false);
    this.hasEnded = true;
  }

  /** Takes another effect's timing, whose clock may be the other one. */
  retime(timing: Timing): void {
    const time = this.time;
    this.timing = timing;
    this.anchor(time, this.isRunning);
  }

  /** What the shader needs, or nothing while what it was last given still holds. */
  takeChange(): number[] | undefined {
    if (this.epoch === clock.epoch) return undefined;
    this.epoch = clock.epoch;
    const { once, realTime } = this.timing;
    const speed = this.isRunning ? this.speed * (realTime ? 1 : clock.rate) : 0;
    const time = this.time;
    // A one-shot must stay past its end, which is before the first wrap.
    const small = once ? Math.min(time, WRAP + (time % WRAP)) : wrapped(time, WRAP);
    return [shaderTime(), speed, small, this.mode];
  }

  private now(): number {
    return this.timing.realTime ? clock.real : clock.game;
  }
}
