// The node materials that draw a pass, and the nodes that shape its shadow.

import * as THREE from "three";
import { MeshStandardNodeMaterial, NodeMaterial } from "three/webgpu";
import { Changes } from "./changes.js";
import { depthOf, offsetDepth, seenAt } from "./depth.js";
import { GraphLighting } from "./light.js";
import { call, runFragment, runVertex } from "./stage.js";
import { TSL } from "./tsl.js";

/** @import { Effect } from "../effect.js" */
/** @import { MaterialPass } from "../webgl/materials.js" */
/** @import { Subject } from "./bindings.js" */
/** @import { Builder, Node, PassCode } from "./tsl.js" */

export { CubeRenderTarget } from "three/webgpu";

/**
 * Three takes the render state from the pass's own material, and only the shaders from this one.
 * @param {Builder} builder
 * @param {Subject} subject
 * @returns {Node}
 */
function createMaterial(builder, subject) {
  const { effect, materialPass, code } = subject;
  /** @type {Node} */
  const material = code.isLit ? new MeshStandardNodeMaterial() : new NodeMaterial();
  material.positionNode = TSL.Fn(() => runVertex(builder, subject, code.drawn))();
  // The main light's shadow needs a normal before the graph has run, so `light` bends it later.
  material.setupNormal = () => TSL.normalView;
  material.setupDiffuseColor = () => {
    const surface = runFragment(builder, subject, code.drawn);
    TSL.diffuseColor.assign(surface.color);
    if (surface.pixelposition) placePixel(builder, surface.pixelposition);
    if (code.isLit) light(material, surface, code);
    else material.setupOutput = () => surface.color;
  };
  if (code.isLit) material.envMap = Reflect.get(materialPass.material, "envMap");
  if (effect.definition.isFullscreen || effect.definition.isSky) {
    material.vertexNode = TSL.vec4(TSL.positionGeometry.xy, 0, 1);
    material.setupClipping = material.setupHardwareClipping = material.setupDepth = () => null;
  } else if (materialPass.pass.setsDepth) {
    material.setupDepth = () => null;
  } else if (builder.renderer.logarithmicDepthBuffer && materialPass.material.polygonOffset) {
    material.depthNode = offsetDepth(builder);
  }
  return material;
}

/**
 * Has the depth, the lamps and the shadows go by a point that is not on the mesh.
 * @param {Builder} builder
 * @param {Node} point
 */
function placePixel(builder, point) {
  const { renderer, context } = builder;
  const positionView = seenAt(point).toVar();
  if (renderer.getRenderTarget()?.depthBuffer ?? renderer.depth) {
    TSL.depth.assign(depthOf(builder, positionView)).toStack();
  }
  Object.assign(context, { positionView, shadowPositionWorld: point });
}

/**
 * Hands a Lit pass's surface to the standard material.
 * @param {Node} material
 * @param {Record<string, Node>} surface
 * @param {PassCode} code
 */
function light(material, surface, { cullsBack, hasLight }) {
  if (surface.normal) {
    // The graph expects no back faces, but the model's own material may show them.
    const normal = cullsBack ? TSL.negateOnBackSide(surface.normal) : surface.normal;
    TSL.normalWorld.assign(normal);
    TSL.normalView.assign(TSL.normalWorld.transformDirection(TSL.cameraViewMatrix));
  }
  material.metalnessNode = surface.metallic;
  material.roughnessNode = surface.roughness;
  material.emissiveNode = surface.emission;
  material.aoNode = surface.occlusion;
  /** @type {(builder: Builder, lit: Node) => Node} */
  material.setupOutput = (_builder, lit) => call("fx_finish", "vec4", [lit]);
  if (!hasLight) return;
  material.setupLightingModel = () =>
    new GraphLighting((...args) => call("fx_light", "vec3", args));
}

/**
 * What three copies from a material into its shadow material.
 * @param {Subject} subject
 */
function shadowNodes(subject) {
  const { materialPass, code } = subject;
  // Triangles without area draw nothing.
  if (!materialPass.pass.castsShadow) return { castShadowPositionNode: TSL.vec3(0) };
  const { caster } = code;
  if (!caster) return {};
  /** @type {(builder: Builder) => Node} */
  const mask = (builder) => {
    runFragment(builder, subject, caster);
    return TSL.bool(true);
  };
  /** @type {(builder: Builder) => Node} */
  const depth = (builder) => {
    const seen = seenAt(runFragment(builder, subject, caster).pixelposition);
    return depthOf(builder, call("fx_behind_for_shadow", "vec3", [seen]).toVar());
  };
  return {
    castShadowPositionNode: TSL.Fn((/** @type {Builder} */ it) => runVertex(it, subject, caster))(),
    ...(materialPass.pass.setsDepth
      ? { depthNode: TSL.Fn(depth)() }
      : { maskShadowNode: TSL.Fn(mask)() }),
  };
}

/**
 * Gives a pass's material what WebGPURenderer asks of it.
 * @param {Effect} effect
 * @param {MaterialPass} materialPass
 * @param {PassCode} code
 * @param {number} [builds] How often a texture has called for another shader.
 */
export function attach(effect, materialPass, code, builds = 0) {
  const { material } = materialPass;
  // See `keepMaps`.
  if (code.caster && material.userData.castsWithBack) material.shadowSide = THREE.BackSide;
  // Three shares a shader, with its uniforms, among materials whose properties are alike.
  const nodeKey = JSON.stringify([material.uuid, material.defines, builds]);
  if (Reflect.get(material, "nodeKey") === nodeKey) return;
  const rebuild = () => attach(effect, materialPass, code, builds + 1);
  /** @type {(isShadow: boolean) => Subject} */
  const subjectFor = (isShadow) => ({
    effect,
    materialPass,
    code,
    rebuild,
    isShadow,
    changes: new Changes(),
  });
  materialPass.build = (/** @type {Builder} */ builder) => {
    const subject = subjectFor(false);
    // Later passes must land on the very depths that earlier ones wrote.
    builder.context.invariant ||= effect.materials.length > 1;
    createMaterial(builder, subject).build(builder);
    subject.changes.report(builder.observer, subject);
  };
  // Three would send the uniforms for every mesh if it found a node among the properties.
  for (const [name, value] of Object.entries(shadowNodes(subjectFor(true)))) {
    Object.defineProperty(material, name, { value, configurable: true });
  }
  Object.assign(material, { nodeKey, needsUpdate: true });
}
