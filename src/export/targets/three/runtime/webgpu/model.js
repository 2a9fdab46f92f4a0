// Reads of the material that a mesh had before the effect. `keepMaps` has put its values among
// the uniforms and defines of the pass's material.

import * as THREE from "three";
import { WHITE } from "../textures.js";
import { attribute, instanceColor } from "./mesh.js";
import { sample } from "./texture.js";
import { TSL } from "./tsl.js";

/** @import { Bindings } from "./bindings.js" */
/** @import { Read } from "./texture.js" */
/** @import { Node } from "./tsl.js" */

const { vec2, vec3, vec4 } = TSL;

/** Those of normal maps with two channels. */
const PACKED_FORMATS = [THREE.RGFormat, THREE.RED_GREEN_RGTC2_Format, THREE.RG11_EAC_Format];

/** What a node material may have in place of each map. */
const NODES = new Map([
  ["color", "colorNode"],
  ["alpha", "opacityNode"],
  ["normal", "normalNode"],
  ["metallic", "metalnessNode"],
  ["roughness", "roughnessNode"],
  ["emission", "emissiveNode"],
  ["occlusion", "aoNode"],
]);

/** @type {(bindings: Bindings, name: string) => Node} */
const kept = ({ subject }, name) =>
  subject.materialPass.material.uniforms[`fx_model_${name}`].value;

/** @type {(bindings: Bindings, name: string, type: string) => Node} */
const uniform = (bindings, name, type) => bindings.uniform(type, () => kept(bindings, name));

/**
 * Which set of UVs a map has, or -1 without such a map.
 * @param {Bindings} bindings
 * @param {string} map
 */
function channelOf({ subject }, map) {
  const { defines, normalMapType } = /** @type {Node} */ (subject.materialPass.material);
  if (map === "normal" && normalMapType !== THREE.TangentSpaceNormalMap) return -1;
  return Number(defines[`FX_${map.toUpperCase()}_CHANNEL`]);
}

/**
 * From the first set of UVs to the map's.
 * @param {Bindings} bindings
 * @param {string} map
 */
export function modelShift(bindings, map) {
  const [channel, { builder }] = [channelOf(bindings, map), bindings];
  if (channel <= 0) return vec2(0);
  return attribute(builder, `uv${channel}`, "vec2").sub(attribute(builder, "uv", "vec2"));
}

/**
 * White without such a map. The normal map gives a direction in tangent space.
 * @param {Bindings} bindings
 * @param {string} map
 * @returns {(read: Read) => Node}
 */
export function modelReader(bindings, map) {
  const [{ own }, node] = [bindings.subject.materialPass, NODES.get(map) ?? ""];
  if (Reflect.get(own, node)) {
    console.error(
      `The effect's Model Material cannot read the ${node} of "${own.name || own.type}". ` +
        "Give that material a colour, a number or a map in its place.",
    );
  }
  if (channelOf(bindings, map) < 0) return () => (map === "normal" ? vec4(0, 0, 1, 1) : vec4(1));
  const first = kept(bindings, `${map}_map`) ?? WHITE;
  const texture = bindings.once(`model_${map}`, () =>
    bindings.texture(first, () => kept(bindings, `${map}_map`) ?? first),
  );
  const transform = uniform(bindings, `${map}_uv`, "mat3");
  /** @type {(vector: Node | undefined, isPoint: number) => Node} */
  const moved = (vector, isPoint) => vector && transform.mul(vec3(vector, isPoint)).xy;
  /** @type {(read: Read) => Node} */
  const texel = ({ uv, level, per_x, per_y }) =>
    sample(bindings.builder, texture, {
      uv: moved(uv, 1),
      level,
      per_x: moved(per_x, 0),
      per_y: moved(per_y, 0),
    });
  if (map !== "normal") return texel;
  const scale = uniform(bindings, "normal_scale", "vec2");
  const lacksZ = PACKED_FORMATS.includes(first.format);
  return (read) => {
    const { xy, z } = texel(read).xyz.mul(2).sub(1);
    return vec4(xy.mul(scale), lacksZ ? xy.dot(xy).oneMinus().max(0).sqrt() : z, 1);
  };
}

/**
 * An axis of the normal map in the world, for the front of the surface.
 * @param {Bindings} bindings
 * @param {Node} seen Three's own, in the camera's space and for the side that is seen.
 */
function axis(bindings, seen) {
  const { builder, stage } = bindings;
  // A vertex has no derivatives to find tangents by.
  const isKnown = stage === "fragment" || builder.geometry.hasAttribute("tangent");
  if (channelOf(bindings, "normal") < 0 || !isKnown) return vec3(0);
  const own = TSL.subBuild(seen, "NORMAL");
  const front = builder.isFlatShading() ? own : TSL.negateOnBackSide(own);
  return TSL.cameraWorldMatrix.mul(vec4(front, 0)).xyz;
}

/** @type {Record<string, (bindings: Bindings) => Node>} */
export const MODEL_INPUTS = {
  model_color(bindings) {
    const color = uniform(bindings, "color", "vec4").mul(instanceColor(bindings.builder));
    return bindings.subject.materialPass.material.defines.FX_PAINTED
      ? color.mul(TSL.vertexColor())
      : color;
  },
  model_cutoff: (bindings) => uniform(bindings, "cutoff", "float"),
  model_metallic: (bindings) => uniform(bindings, "metallic", "float"),
  model_roughness: (bindings) => uniform(bindings, "roughness", "float"),
  model_emission: (bindings) => uniform(bindings, "emission", "color"),
  model_occlusion: (bindings) => uniform(bindings, "occlusion", "float"),
  model_tangent: (bindings) => axis(bindings, TSL.tangentView),
  model_bitangent: (bindings) => axis(bindings, TSL.bitangentView),
};
