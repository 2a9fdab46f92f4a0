// Lets WebGPURenderer draw a pass's material, and loads nothing for that in a game without it.

/** @import { Definition } from "./definition.js" */
/** @import { Effect } from "./effect.js" */
/** @import { MaterialPass } from "./webgl/materials.js" */
/** @import { Builder, NodeCode } from "./webgpu/tsl.js" */

/** @typedef {typeof import("./webgpu/material.js") & NodeCode} Nodes */
/** @type {WeakMap<Definition, Nodes>} */
const loaded = new WeakMap();

/** @param {Definition} definition */
async function importNodes(definition) {
  const [runtime, code] = await Promise.all([import("./webgpu/material.js"), definition.nodes()]);
  loaded.set(definition, { ...runtime, ...code });
}

/** @param {Definition} definition */
export const nodesOf = (definition) => loaded.get(definition);

/**
 * Three's node build leaves this mark on the page. The game may still draw with WebGL, so a failure
 * is reported only at a draw that needs the nodes.
 * @param {Definition} definition
 */
export async function expectNodes(definition) {
  if ("__THREE_NODES__" in globalThis) await importNodes(definition).catch(() => {});
}

/**
 * For a game that imported `three/webgpu` after it loaded the effect: the mesh is left out until
 * the nodes have come.
 * @param {Builder} builder
 * @param {Effect} effect
 * @param {MaterialPass} materialPass
 */
function buildLater(builder, effect, materialPass) {
  const Basic = builder.renderer.library.getMaterialNodeClass("MeshBasicMaterial");
  const hidden = new Basic();
  hidden.vertexNode = hidden.setupModelViewProjection(builder).mul(0);
  hidden.build(builder);
  importNodes(effect.definition).then(
    () => updateNodes(effect, materialPass),
    (cause) =>
      console.error(
        'Under WebGPURenderer the effect needs its ".webgpu.js" file, the folder ' +
          '"fxloom/three/webgpu", and "three/webgpu" in the import map.',
        cause,
      ),
  );
}

/**
 * WebGPURenderer calls the `build` of a node material. It turns a standard material into one, and
 * copies `build` along. A ShaderMaterial must pass for one, but only while that renderer looks, as
 * a WebGLRenderer with a nodes handler would take it too. It reads `contextNode` just before.
 * @param {Effect} effect
 * @param {MaterialPass} materialPass
 */
function addBuild(effect, materialPass) {
  const { material } = materialPass;
  const passAs = (/** @type {boolean} */ isNodeMaterial) =>
    void Object.assign(material, { isNodeMaterial });
  if ("isShaderMaterial" in material) {
    Object.defineProperty(material, "contextNode", { get: () => passAs(true) });
  }
  /** @param {Builder} builder */
  const build = (builder) => {
    passAs(false);
    if (materialPass.build) materialPass.build(builder);
    else buildLater(builder, effect, materialPass);
  };
  Object.assign(material, { build, nodeKey: material.uuid });
}

/**
 * Call it for a new material, and when one has changed.
 * @param {Effect} effect
 * @param {MaterialPass} materialPass
 */
export function updateNodes(effect, materialPass) {
  const { definition } = effect;
  if (!("build" in materialPass.material)) addBuild(effect, materialPass);
  const nodes = loaded.get(definition);
  nodes?.attach(effect, materialPass, nodes.passes[definition.passes.indexOf(materialPass.pass)]);
}
