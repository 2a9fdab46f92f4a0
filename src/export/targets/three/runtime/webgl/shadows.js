// The shadow of an effect whose passes clip, move or cast none.

import * as THREE from "three";
import { feed } from "./draw.js";
import { setCamera } from "./feeds.js";

/** @import { Effect } from "../effect.js" */
/** @import { MaterialPass } from "./materials.js" */

/**
 * The properties that give a mesh the shadow of its passes. Three takes one shadow material for
 * a whole mesh, so with several materials the hooks draw in its place.
 * @param {Effect} effect
 * @param {THREE.Mesh} mesh
 * @param {MaterialPass[]} passes One for each of the mesh's materials.
 * @returns {Partial<THREE.Mesh>}
 */
export function shadowHooks(effect, mesh, passes) {
  const { onBeforeShadow, onAfterShadow } = mesh;
  const only = passes.length === 1 ? passes[0].caster : undefined;
  /** @type {number | undefined} The length of the draw range, while three's draw is skipped. */
  let count;
  return {
    ...(only && { customDepthMaterial: only, customDistanceMaterial: only }),
    onBeforeShadow(...args) {
      onBeforeShadow.apply(mesh, args);
      const [renderer, scene, camera, shadowCamera, geometry, chosen] = args;
      if ("isWebGPURenderer" in renderer) return;
      const group = /** @type {THREE.GeometryGroup} */ (/** @type {unknown} */ (args[6]));
      const { pass, caster } = passes[group?.materialIndex ?? 0];
      if (caster) {
        // The graph sees the picture's camera and size, so that the shape is the one that is seen.
        feed(effect, caster, renderer, scene, camera, mesh);
        const viewport = renderer.getViewport(new THREE.Vector4());
        caster.uniforms.fx_viewport = { value: viewport.multiplyScalar(renderer.getPixelRatio()) };
        caster.uniforms.fx_shadow_view = { value: shadowCamera.matrixWorldInverse };
        // But the rays that find a pixel's surface must run from the light.
        if (pass.setsDepth) setCamera(caster.uniforms, shadowCamera);
        const isVariance = renderer.shadowMap.type === THREE.VSMShadowMap;
        // The six sides of a point light's shadow have one camera, and three would send these once.
        if (caster instanceof THREE.ShaderMaterial) caster.uniformsNeedUpdate = true;
        caster.side = caster.userData.castsWithBack && !isVariance ? THREE.BackSide : chosen.side;
      }
      if (only || (pass.castsShadow && !caster)) return;
      if (caster) renderer.renderBufferDirect(shadowCamera, scene, geometry, caster, mesh, group);
      count = geometry.drawRange.count;
      geometry.drawRange.count = -1;
    },
    onAfterShadow(...args) {
      if (count !== undefined) args[4].drawRange.count = count;
      count = undefined;
      onAfterShadow.apply(mesh, args);
    },
  };
}
