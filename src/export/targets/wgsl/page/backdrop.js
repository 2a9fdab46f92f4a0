import { MeshBuffers } from "./mesh_buffers.js";
import { addSurface, placed, SHAPES, withAttributes } from "./meshes.js";
import { FORMATS } from "./stage.js";
import { COVER_SHADER } from "./textures.js";

/** @import { Mesh, Scene, Vector, WgslDescription } from "./description.js" */

/** @type {NonNullable<WgslDescription["vertexBuffer"]>} */
const SOLID_LAYOUT = {
  arrayStride: 40,
  attributes: [
    { name: "position", shaderLocation: 0, offset: 0, format: "float32x3" },
    { name: "normal", shaderLocation: 1, offset: 12, format: "float32x3" },
    { name: "color", shaderLocation: 2, offset: 24, format: "float32x4" },
  ],
};

/** Places and half sizes, where the subject's radius is 1. */
const PROPS = [
  { shape: "cube", at: [-0.78, 0.42], size: [0.36, 0.36], color: [0.8, 0.52, 0.38] },
  { shape: "sphere", at: [0.8, 0.1], size: [0.31, 0.31], color: [0.4, 0.62, 0.68] },
  { shape: "cylinder", at: [-1.05, -0.85], size: [0.17, 0.85], color: [0.8, 0.78, 0.72] },
  { shape: "cube", at: [0.1, -1.55], size: [0.33, 0.77], color: [0.55, 0.62, 0.45] },
];

/**
 * The ground and the props as one mesh.
 * @param {Scene} scene
 * @param {{ radius: number, floor: number }} subject
 * @param {Mesh} [clay] A mesh to stand among them.
 */
export function buildSolids({ ground, props }, { radius, floor }, clay) {
  /** @type {Mesh} */
  const mesh = clay
    ? structuredClone(withAttributes(clay, [0.82, 0.8, 0.77, 0]))
    : { attributes: {}, indices: [] };
  if (ground) {
    const color = ground.color ? [...ground.color.slice(0, 3), 2] : [0.36, 0.38, 0.42, 1];
    addSurface(mesh, placed(SHAPES.plane[0], [0, ground.y, 0], [30, 1, 30]), 40, { color });
  }
  for (const { shape, at, size, color } of props ? PROPS : []) {
    const [width, height] = size.map((it) => it * radius);
    const rise = (ground?.y ?? floor) + height * (shape === "cube" ? 0.75 : 1);
    for (const surface of SHAPES[shape]) {
      const prop = placed(surface, [at[0] * radius, rise, at[1] * radius], [width, height, width]);
      addSurface(mesh, prop, 32, { color: [...color, 0] });
    }
  }
  return mesh;
}

/** What stands behind the effect. */
export class Backdrop {
  /**
   * @param {GPUDevice} device
   * @param {string} code
   */
  constructor(device, code) {
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    const layout = device.createBindGroupLayout({
      entries: [{ binding: 0, visibility, buffer: {} }],
    });
    const module = device.createShaderModule({ code: COVER_SHADER + code });
    /** @type {(vertex: Omit<GPUVertexState, "module">, entryPoint: string, count: number) => GPURenderPipeline} */
    const pipeline = (vertex, entryPoint, count) =>
      device.createRenderPipeline({
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
        vertex: { module, ...vertex },
        fragment: { module, entryPoint, targets: [{ format: FORMATS.color }] },
        primitive: { cullMode: "back" },
        depthStencil: {
          format: FORMATS.depth,
          depthCompare: "less-equal",
          depthWriteEnabled: true,
        },
        multisample: { count },
      });
    this.pipelines = [1, FORMATS.samples].map((count) => ({
      background: pipeline({ entryPoint: "cover" }, "background", count),
      solids: pipeline({ entryPoint: "place", buffers: [SOLID_LAYOUT] }, "shade", count),
    }));
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.device = device;
    this.view = device.createBuffer({ size: 96, usage });
    this.bindGroup = device.createBindGroup({
      layout,
      entries: [{ binding: 0, resource: { buffer: this.view } }],
    });
    /** @type {MeshBuffers | undefined} */
    this.solids = undefined;
  }

  /** @param {Mesh} mesh */
  setSolids(mesh) {
    this.solids?.destroy();
    this.solids =
      mesh.indices.length > 0 ? new MeshBuffers(this.device, SOLID_LAYOUT, mesh) : undefined;
  }

  /**
   * @param {Record<string, Vector>} values
   * @param {Vector | null} background
   * @param {boolean} isLinear
   */
  setView(values, background, isLinear) {
    const floats = [
      values.clip_from_world,
      background ?? [0, 0, 0, 0],
      values.light_direction,
      Number(isLinear),
    ];
    this.device.queue.writeBuffer(this.view, 0, new Float32Array(floats.flat()));
  }

  /**
   * @param {GPURenderPassEncoder} pass
   * @param {number} samples
   */
  draw(pass, samples) {
    const { background, solids } = this.pipelines[Number(samples > 1)];
    pass.setBindGroup(0, this.bindGroup);
    pass.setPipeline(background);
    pass.draw(3);
    pass.setPipeline(solids);
    this.solids?.draw(pass);
  }
}
