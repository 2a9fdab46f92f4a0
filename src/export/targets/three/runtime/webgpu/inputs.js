// The graph's scene inputs, as three's nodes.

import * as THREE from "three";
import { spriteRect } from "../textures.js";
import { fog } from "./fog.js";
import { ambient, mainLight, mainShadow } from "./light.js";
import { attribute, instanceColor, posedTangent, worldFromObject, worldPosition } from "./mesh.js";
import { TSL } from "./tsl.js";

/** @import { Bindings } from "./bindings.js" */
/** @import { Builder, Node } from "./tsl.js" */

const viewport = new THREE.Vector4();

/**
 * In a shadow map, three's own camera nodes would give the light's. A pass that sets its depth
 * wants those, as its rays must run from the light.
 * @param {Bindings} bindings
 * @param {Node} own
 * @param {"matrixWorld" | "projectionMatrix"} name
 */
function cameraMatrix(bindings, own, name) {
  const { isShadow, materialPass } = bindings.subject;
  if (!isShadow || materialPass.pass.setsDepth) return own;
  return bindings.uniform("mat4", ({ camera }) => camera[name]);
}

/** @type {(bindings: Bindings) => Node} */
const worldFromView = (bindings) => cameraMatrix(bindings, TSL.cameraWorldMatrix, "matrixWorld");

/**
 * The normal of the front, whichever side is seen.
 * @param {Builder} builder
 */
function frontNormal(builder) {
  const normal = TSL.normalViewGeometry.transformDirection(TSL.cameraWorldMatrix);
  return builder.isFlatShading() ? TSL.negateOnBackSide(normal) : normal;
}

/** @type {Record<string, (bindings: Bindings) => Node>} */
export const INPUTS = {
  is_gltf: ({ effect }) => TSL.bool(effect.gltf),
  uv: ({ builder }) => attribute(builder, "uv", "vec2"),
  uv2: ({ builder }) => attribute(builder, "uv1", "vec2"),
  mesh_uv3: ({ builder }) => attribute(builder, "uv2", "vec2"),
  mesh_uv4: ({ builder }) => attribute(builder, "uv3", "vec2"),
  world_position: worldPosition,
  rest_position: () => TSL.positionGeometry,
  world_normal: () => TSL.modelNormalMatrix.mul(TSL.normalLocal).normalize(),
  front_normal: ({ builder }) => frontNormal(builder),
  posed_tangent: posedTangent,
  vertex_color: ({ builder }) => TSL.vertexColor().mul(instanceColor(builder)),
  particle_age: ({ builder }) => attribute(builder, "fx_particle_age", "float"),
  particle_data: ({ builder }) => attribute(builder, "fx_particle_data", "vec4"),
  world_from_object: worldFromObject,
  clock: (bindings) => bindings.uniform("float", () => bindings.effect.shaderClock),
  playback: (bindings) => bindings.objectRow(0),
  screen_uv: () => TSL.viewportUV,
  screen_size: (bindings) =>
    bindings.subject.isShadow
      ? bindings.uniform("vec4", ({ renderer }) =>
          renderer.getViewport(viewport).multiplyScalar(renderer.getPixelRatio()),
        ).zw
      : TSL.viewportSize,
  front_face: () => TSL.frontFacing,
  camera_position: (bindings) => worldFromView(bindings).element(3).xyz,
  world_from_view: worldFromView,
  clip_from_view: (it) => cameraMatrix(it, TSL.cameraProjectionMatrix, "projectionMatrix"),
  camera_near_far: () => TSL.vec2(TSL.cameraNear, TSL.cameraFar),
  light_direction: (bindings) => mainLight(bindings, "vec3", (it) => it.direction),
  light_color: (bindings) => mainLight(bindings, "color", (it) => it.color),
  light_shadow: mainShadow,
  ambient_color: ambient,
  sprite_rect: (bindings) => bindings.meshUniform("vec4", () => spriteRect(bindings.effect)),
  fog: ({ builder }) => fog(builder),
  step_time: (bindings) => bindings.meshUniform("float", () => bindings.subject.step?.time),
};
