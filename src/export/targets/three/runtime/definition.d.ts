// What an effect's module tells the runtime.

import type * as THREE from "three";
import type { BufferPass, BufferSlot } from "./buffers.js";
import type { Effect } from "./effect.js";
import type { Draw } from "./webgl/draw.js";
import type { MaterialPass, Pass } from "./webgl/materials.js";
import type { NodeCode } from "./webgpu/tsl.js";

export interface Definition {
  colorSpace: "linear" | "gamma";
  timing: Timing;
  parameters: Parameter[];
  textures: TextureSlot[];
  variants: Variant[];
  passes: Pass[];
  buffers?: BufferSlot[];
  bufferPasses?: BufferPass[];
  /** The same passes for WebGPURenderer. */
  nodes: () => Promise<NodeCode>;
  /** Add what a mesh may lack. */
  completions: ((geometry: THREE.BufferGeometry, gltf: boolean) => THREE.BufferGeometry)[];
  /** Run once for each view of a frame. */
  viewFeeds: ((effect: Effect, draw: Draw) => void)[];
  /** Run before each draw. */
  meshFeeds: ((effect: Effect, draw: Draw) => void)[];
  /** For an effect that casts another shadow than its mesh would. */
  shadows?: (effect: Effect, mesh: THREE.Mesh, passes: MaterialPass[]) => Partial<THREE.Mesh>;
  isFullscreen?: boolean;
  isSky?: boolean;
  readsScene?: boolean;
  /** The shaders read playback or per-instance parameters. */
  readsObject?: boolean;
  /** Vertices may move outside the mesh's bounds. */
  leavesBounds?: boolean;
  /** The identifier of the ground's height. */
  groundHeight?: string;
}

export interface Timing {
  duration: number;
  once: boolean;
  realTime: boolean;
  /** This and the next are the identifiers of those parameters, if the graph reads Progress. */
  autoplay?: string;
  progress?: string;
}

export interface Parameter {
  name: string;
  identifier: string;
  type: string;
  default: number[];
  range?: number[];
  group?: string;
  help?: string;
  perInstance?: boolean;
}

export interface TextureSlot {
  name: string;
  identifier: string;
  source: string;
  url?: URL;
  layers?: number;
  keys?: object[];
  srgb: boolean;
  mipmaps: boolean;
  wrap: THREE.Wrapping;
  filter: THREE.MagnificationTextureFilter;
}

/** What differs from the defaults, by identifier. */
export interface Variant {
  name: string;
  values: Record<string, number[]>;
  textures: Record<string, Partial<TextureSlot>>;
}
