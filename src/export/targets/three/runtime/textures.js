// The textures that effects read. Effects that read the same image in the same way share one.

import * as THREE from "three";
import { loadCubemap, loadTexture3d } from "./strips.js";

/** @import { TextureSlot } from "./definition.js" */
/** @import { Effect } from "./effect.js" */

/** @type {Map<string, Promise<THREE.Texture>>} */
const loads = new Map();

/**
 * @param {string} href
 * @param {TextureSlot} slot
 * @param {boolean} flipY
 * @returns {Promise<THREE.Texture>}
 */
async function fetchTexture(href, { source, layers = 1 }, flipY) {
  if (source === "cubemap") return loadCubemap(href);
  if (source === "texture3d") return loadTexture3d(href, layers);
  return Object.assign(await new THREE.TextureLoader().loadAsync(href), { flipY });
}

/**
 * @param {URL} url
 * @param {TextureSlot} slot
 * @param {boolean} flipY
 */
export function loadTexture({ href }, slot, flipY) {
  const key = `${flipY && !slot.layers} ${href}`;
  const load =
    loads.get(key) ??
    fetchTexture(href, slot, flipY).catch((cause) => {
      loads.delete(key);
      throw new Error(`Cannot load the effect's image ${href}.`, { cause });
    });
  loads.set(key, load);
  return load;
}

/**
 * What a slot takes, unless the value is that.
 * @param {TextureSlot} slot
 * @param {unknown} value
 */
export function textureWanted({ source }, value) {
  const { isTexture, isCubeTexture, isData3DTexture } = Object(value);
  if (source === "cubemap") return isCubeTexture ? undefined : "a CubeTexture";
  if (source === "texture3d") return isData3DTexture ? undefined : "a Data3DTexture";
  return isTexture && !isCubeTexture && !isData3DTexture ? undefined : "a Texture";
}

/** For a sprite, until the game sets its own. */
export const WHITE = new THREE.DataTexture(new Uint8Array(4).fill(255));
WHITE.needsUpdate = true;

/**
 * The sprite's place in its atlas is its texture's `offset` and `repeat`.
 * @param {Effect} effect
 */
export function spriteRect({ definition, textures }) {
  const sprite = definition.textures.find((it) => it.source === "sprite");
  const { offset, repeat } = (sprite && textures.get(sprite.identifier)) ?? WHITE;
  return [offset.x, offset.y, repeat.x, repeat.y];
}

/** @typedef {{ texture: THREE.Texture, release(): void }} Lease */
/** @type {WeakMap<THREE.Texture, Map<string, { texture: THREE.Texture, users: number }>>} */
const copies = new WeakMap();

/**
 * A copy with the graph's settings, which shares the image. It is freed with its last lease.
 * @param {THREE.Texture} given
 * @param {TextureSlot} slot
 * @returns {Lease}
 */
export function leaseCopy(given, { srgb, wrap, filter, mipmaps, layers }) {
  if (given.isRenderTargetTexture) return { texture: given, release() {} };
  const mipmapped =
    filter === THREE.LinearFilter
      ? THREE.LinearMipmapLinearFilter
      : THREE.NearestMipmapNearestFilter;
  const isDecoded = srgb && given.type === THREE.UnsignedByteType;
  const settings = {
    colorSpace: isDecoded ? THREE.SRGBColorSpace : THREE.NoColorSpace,
    wrapS: wrap,
    wrapT: wrap,
    wrapR: wrap,
    magFilter: filter,
    // WebGPURenderer gives a texture that is only `NearestFilter` no sampler, and layers need one.
    minFilter: mipmaps || (layers && filter === THREE.NearestFilter) ? mipmapped : filter,
    generateMipmaps: mipmaps && given.mipmaps.length === 0,
    flipY: given.flipY,
  };
  const key = JSON.stringify([settings, given.source.uuid]);
  const known = copies.get(given) ?? new Map();
  const copy = known.get(key) ?? { texture: Object.assign(given.clone(), settings), users: 0 };
  copies.set(given, known.set(key, copy));
  copy.users++;
  let isReleased = false;
  return {
    texture: copy.texture,
    release() {
      if (isReleased) return;
      isReleased = true;
      if (--copy.users > 0) return;
      known.delete(key);
      copy.texture.dispose();
    },
  };
}
