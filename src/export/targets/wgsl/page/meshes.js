import { add, cross, unit } from "./camera.js";

/** @import { Mesh, Vector } from "./description.js" */
/** @typedef {(u: number, v: number) => Vector} Surface Seen from the front, u runs right and v up. */

/**
 * Adds a grid over a surface to a mesh.
 * @param {Mesh} mesh
 * @param {Surface} surface
 * @param {number} cells
 * @param {Record<string, Vector>} constants The attributes that all its vertices share.
 */
export function addSurface({ attributes, indices }, surface, cells, constants) {
  const STEP = 1e-3;
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [u, v] = [column / cells, row / cells];
      // Directions are taken just short of the ends, which may be poles.
      const near = Math.min(Math.max(v, STEP), 1 - STEP);
      const alongU = unit(add(surface(u + STEP, near), surface(u - STEP, near), -1));
      const alongV = add(surface(u, near + STEP), surface(u, near - STEP), -1);
      const here = (attributes.position?.length ?? 0) / 3;
      const vertex = {
        position: surface(u, v),
        normal: unit(cross(alongU, alongV)),
        tangent: [...alongU, 1],
        uv: [u, 1 - v],
        uv2: [u, 1 - v],
        uv3: [u, 1 - v],
        uv4: [u, 1 - v],
        ...constants,
      };
      for (const [name, numbers] of Object.entries(vertex)) {
        attributes[name] ??= [];
        attributes[name].push(...numbers);
      }
      const below = here - cells - 1;
      if (row > 0 && column > 0) indices.push(below - 1, below, here, below - 1, here, here - 1);
    }
  }
}

/**
 * A shape turned round the Y axis, with its seam behind.
 * @param {(v: number) => Vector} profile The radius and the height.
 * @returns {Surface}
 */
const lathe = (profile) => (u, v) => {
  const [radius, y] = profile(v);
  return [-Math.sin(u * 2 * Math.PI) * radius, y, -Math.cos(u * 2 * Math.PI) * radius];
};

/** @type {(surface: Surface, at: Vector, size: Vector) => Surface} */
export const placed = (surface, at, size) => (u, v) =>
  surface(u, v).map((it, axis) => it * size[axis] + at[axis]);

/** @type {Surface} */
const square = (u, v) => [u * 2 - 1, v * 2 - 1, 0];

/** @type {(height: (x: number, z: number) => number) => Surface} */
const land = (height) => (u, v) => [u * 4 - 2, height(u * 4 - 2, 2 - v * 4), 2 - v * 4];

const ball = lathe((v) => [Math.sin(v * Math.PI), -Math.cos(v * Math.PI)]);

/** @type {((x: number, y: number) => Vector)[]} */
const CUBE_FACES = [
  (x, y) => [x, y, 1],
  (x, y) => [1, y, -x],
  (x, y) => [-x, y, -1],
  (x, y) => [-1, y, x],
  (x, y) => [x, 1, -y],
  (x, y) => [x, -1, y],
];

/** @type {Record<string, Surface[]>} */
export const SHAPES = {
  flat: [square],
  quad: [square],
  sphere: [ball],
  cube: CUBE_FACES.map((face) => (u, v) => face(u * 2 - 1, v * 2 - 1).map((it) => it * 0.75)),
  cylinder: [lathe((v) => [v, -1]), lathe((v) => [1, v * 2 - 1]), lathe((v) => [1 - v, 1])],
  plane: [land(() => 0)],
  terrain: [land((x, z) => 0.1 - 0.2 * Math.sin(1.5 * x + 0.9) * Math.cos(1.3 * z - 0.4))],
};

/** @param {string} shape */
export function buildShape(shape) {
  /** @type {Mesh} */
  const mesh = { attributes: {}, indices: [] };
  const cells = shape === "flat" ? 1 : Math.ceil(64 / Math.sqrt(SHAPES[shape].length));
  for (const surface of SHAPES[shape]) addSurface(mesh, surface, cells, {});
  return mesh;
}

/**
 * A copy of a mesh with every attribute that an effect may read.
 * @param {Mesh} mesh
 * @param {Vector} color
 * @param {number} [floor] The height to stand it on.
 * @returns {Mesh}
 */
export function withAttributes(mesh, color, floor) {
  const { position, uv } = mesh.attributes;
  const lift = floor === undefined ? 0 : floor - measure(mesh).floor;
  /** @type {(value: Vector) => number[]} */
  const everywhere = (value) =>
    Array(position.length / 3)
      .fill(value)
      .flat();
  const attributes = {
    ...mesh.attributes,
    position: position.map((it, at) => (at % 3 === 1 ? it + lift : it)),
    rest_position: position,
    uv2: uv,
    uv3: uv,
    uv4: uv,
    color: everywhere(color),
    particle_age: everywhere([0]),
    particle_data: everywhere([0, 0, 0, 0]),
  };
  return { ...mesh, attributes };
}

/**
 * A sphere round a mesh, and the height of its lowest point.
 * @param {Mesh} mesh
 */
export function measure({ attributes: { position } }) {
  const axes = [0, 1, 2].map((axis) => position.filter((_, at) => at % 3 === axis));
  const [low, high] = [Math.min, Math.max].map((pick) =>
    axes.map((it) => it.reduce((a, b) => pick(a, b))),
  );
  const center = add(low, high).map((it) => it / 2);
  const reach = axes[0].map((x, at) =>
    Math.hypot(...add([x, axes[1][at], axes[2][at]], center, -1)),
  );
  return { center, radius: reach.reduce((a, b) => Math.max(a, b)), floor: low[1] };
}
