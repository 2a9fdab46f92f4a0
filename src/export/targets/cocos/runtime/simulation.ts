// One material's buffers, and the steps that they have taken.

import { gfx, type Material, Texture2D, warn } from "cc";
import { WRAP } from "./clock";
import { copyValues, device, type Run, Target, withTechnique } from "./drawing";
import type { OwnValues } from "./own-values";
import { frameSeconds, type Playback, type Timing } from "./playback";

interface Settings {
  name: string;
  size: number[];
  /** Steps a second. */
  rate: number;
  wrap: "Repeat" | "Clamp" | "Mirror";
  filter: "Linear" | "Nearest";
  precision: "Half" | "Full";
}

export interface Definition {
  buffers: Settings[];
  /** The buffer that each pass draws into. */
  targets: number[];
}

/** A step draws into `spare`, which is copied back. So `current` is always the same texture. */
interface Images {
  current: Target;
  spare: Target;
  copy?: Material;
}

/** What one frame may spend on catching up: four times the most that an effect needs at 60 Hz. */
const MAX_TEXELS = 1 << 25;
const MAX_RUNS = 256;

/** As a float, 0.7 s is a little less, and would fall a step short. */
const TOLERANCE = 0.001;

export class Simulation {
  needsClearing = true;
  readonly images: Images[];
  /** The seconds that it should have reached. */
  private time = 0;
  /** That of the latest play or seek that it has followed. */
  private turn = 1;
  private readonly steps?: Material;
  /** How often each pass has run. */
  private readonly runs: number[];

  constructor(
    material: Material,
    readonly definition: Definition,
  ) {
    const hasSteps = definition.targets.length > 0;
    this.runs = definition.targets.map(() => 0);
    this.steps = hasSteps ? withTechnique(material, "buffer-steps") : undefined;
    this.images = definition.buffers.map((settings) => {
      const [current, spare] = createImages(settings);
      const copy = hasSteps ? withTechnique(material, "buffer-copy") : undefined;
      copy?.setProperty("fx_copied", spare.texture);
      return { current, spare, copy };
    });
  }

  bind(material: Material): void {
    this.images.forEach(({ current: { texture } }, index) => {
      const name = `fx_buffer_${index}`;
      if (material.getProperty(name) !== texture) material.setProperty(name, texture);
    });
  }

  /** Only a play or a seek makes its time jump. After any other change of object, it goes on. */
  follow(playback: Playback | undefined, timing: Timing): void {
    if (playback && playback.turn >= this.turn) {
      this.turn = playback.turn;
      this.time = playback.time + playback.frameStep;
    } else {
      this.time += playback?.frameStep ?? frameSeconds(timing);
    }
  }

  /** Adds the runs that bring it to its time, with the values of one object. */
  advance(runs: Run[], shown: Material, owners: OwnValues[]): void {
    const { buffers, targets } = this.definition;
    const rates = targets.map((target) => buffers[target].rate);
    const due = rates.map((rate) => Math.floor(Math.max(this.time, 0) * rate + TOLERANCE));
    if (due.some((count, pass) => count < this.runs[pass])) {
      this.runs.fill(0);
      this.needsClearing = true;
    }
    if (this.needsClearing) runs.push(...this.images.map(({ current }) => ({ target: current })));
    this.needsClearing = false;
    if (!this.steps) return;

    for (let count = 0, texels = 0; count < MAX_RUNS && texels < MAX_TEXELS; count++) {
      const times = this.runs.map((done, at) =>
        done < due[at] ? (done + 1) / rates[at] : Infinity,
      );
      const time = Math.min(...times);
      if (time === Infinity) return;
      if (count === 0) {
        copyValues(this.steps, shown, owners);
        this.bind(this.steps);
      }
      const pass = times.indexOf(time);
      const { current, spare, copy } = this.images[targets[pass]];
      runs.push({ target: spare, pass: this.steps.passes[pass], time: time % WRAP });
      runs.push({ target: current, pass: copy?.passes[0] });
      this.runs[pass]++;
      texels += spare.area.width * spare.area.height;
    }
  }

  destroy(): void {
    this.steps?.destroy();
    for (const { current, spare, copy } of this.images) {
      for (const part of [copy, current, spare]) part?.destroy();
    }
  }
}

function createImages({ name, size, wrap, filter, precision }: Settings): Target[] {
  const format = precision === "Full" ? gfx.Format.RGBA32F : gfx.Format.RGBA16F;
  const features = device().getFormatFeatures(format);
  if (!(features & gfx.FormatFeatureBit.RENDER_TARGET)) {
    warn(`This device cannot draw into the buffer "${name}", which has ${precision} precision.`);
  }
  // Cocos denies it of WebGL 2's half floats, which can always be filtered.
  const isFiltered =
    (features & gfx.FormatFeatureBit.LINEAR_FILTER) !== 0 ||
    (precision === "Half" && device().gfxAPI === gfx.API.WEBGL2);
  const isLinear = filter === "Linear" && isFiltered;
  if (filter === "Linear" && !isLinear) warn(`This device cannot filter the buffer "${name}".`);

  const { Filter, WrapMode } = Texture2D;
  const modes = {
    Repeat: WrapMode.REPEAT,
    Clamp: WrapMode.CLAMP_TO_EDGE,
    Mirror: WrapMode.MIRRORED_REPEAT,
  };
  return [isLinear ? Filter.LINEAR : Filter.NEAREST, Filter.NEAREST].map((mode) => {
    const target = new Target(size, format);
    target.texture.setFilters(mode, mode);
    target.texture.setWrapMode(modes[wrap], modes[wrap]);
    return target;
  });
}
