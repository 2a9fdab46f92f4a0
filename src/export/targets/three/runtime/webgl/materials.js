// The materials that draw a pass.

import * as THREE from "three";
import { EFFECT } from "../cover.js";
import { feed } from "./draw.js";

/** @import { Effect } from "../effect.js" */

/**
 * @typedef {object} Pass
 * @property {(properties: THREE.ShaderMaterialParameters) => PassMaterial} create
 * @property {((material: PassMaterial, own: THREE.Material, pass: Pass) => void)[]} [adopters]
 *   Take what the pass keeps of a mesh's own material.
 * @property {boolean} castsShadow
 * @property {boolean} [setsDepth] Its pixels are not on the mesh.
 * @property {THREE.ShaderMaterialParameters} material
 * @property {THREE.ShaderMaterialParameters} [caster] For shadow maps, if it clips or moves.
 */
/**
 * A pass as it stands in for the material `own`. `build` makes its shaders under WebGPURenderer.
 * @typedef {{ pass: Pass, own: THREE.Material, material: PassMaterial, caster?: PassMaterial,
 *   build?: (builder: unknown) => void }} MaterialPass
 */
/**
 * @typedef {THREE.Material & { uniforms: Record<string, THREE.IUniform>,
 *   defines: Record<string, unknown> }} PassMaterial
 */

/**
 * Three tells only the vertex stage that a mesh has instances.
 * @param {THREE.WebGLProgramParametersWithUniforms} shader
 */
function defineInstances(shader) {
  if (!shader.instancing && !shader.batching) return;
  shader.vertexShader = `#define FX_INSTANCES\n${shader.vertexShader}`;
  shader.fragmentShader = `#define FX_INSTANCES\n${shader.fragmentShader}`;
}

/** @param {THREE.ShaderMaterialParameters} properties */
export function createShaderMaterial({ uniforms = {}, ...properties }) {
  // Three fills these in. Its WebGPU build has no `UniformsLib` to take them from.
  for (const name of ["fogDensity", "fogNear", "fogFar"]) uniforms[name] = { value: 0 };
  uniforms.fogColor = { value: new THREE.Color() };
  const material = new THREE.ShaderMaterial({ ...properties, uniforms, clipping: true });
  return Object.assign(material, { onBeforeCompile: defineInstances });
}

/**
 * Three's standard material with the pass's shaders, to which three gives its lights, shadows and
 * environment.
 * @param {THREE.ShaderMaterialParameters} properties
 * @returns {PassMaterial}
 */
export function createStandardMaterial({
  vertexShader,
  fragmentShader,
  uniforms = {},
  defines,
  ...rest
}) {
  const material = new THREE.MeshStandardMaterial({ ...rest, forceSinglePass: true });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader, { vertexShader, fragmentShader });
    defineInstances(shader);
    Object.setPrototypeOf(shader.uniforms, uniforms);
  };
  material.customProgramCacheKey = () => `${vertexShader}${fragmentShader}`;
  return Object.assign(material, { uniforms, defines: { ...material.defines, ...defines } });
}

/**
 * @param {Effect} effect
 * @param {Pass["create"]} create
 * @param {THREE.ShaderMaterialParameters} properties
 */
function createMaterial(effect, create, properties) {
  const defines = {
    ...properties.defines,
    FX_GLTF: effect.gltf,
    FX_READS_OBJECT: Boolean(effect.definition.readsObject),
  };
  const material = create({ ...properties, defines, uniforms: Object.create(effect.uniforms) });
  material.onBeforeRender = (renderer, scene, camera, _geometry, mesh) =>
    feed(effect, material, renderer, scene, camera, /** @type {THREE.Mesh} */ (mesh));
  return Object.assign(material, { [EFFECT]: effect });
}

/**
 * @param {Effect} effect
 * @param {Pass} pass
 * @param {THREE.Material} own
 * @returns {MaterialPass}
 */
export function createMaterialPass(effect, pass, own) {
  const material = createMaterial(effect, pass.create, pass.material);
  const caster = pass.caster && createMaterial(effect, createShaderMaterial, pass.caster);
  return { pass, own, material, caster };
}

/** @param {MaterialPass} materialPass */
export function materialsOf({ material, caster }) {
  return caster ? [material, caster] : [material];
}

/**
 * Takes what the pass keeps of the mesh's own material, as that is now.
 * @param {MaterialPass} materialPass
 */
export function adopt(materialPass) {
  for (const keep of materialPass.pass.adopters ?? []) {
    for (const material of materialsOf(materialPass)) {
      keep(material, materialPass.own, materialPass.pass);
      material.needsUpdate = true;
    }
  }
}
