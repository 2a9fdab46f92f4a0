// Runs pasted code as Shadertoy does. The channels are chosen as its opening comment asks, and
// parameters are set by editing their constants.

import { COVER, canvas, fail, finish, gl, HEAD, loadTexture, setUniform, use } from "./gl.js";
import { exported, inEffectSpace } from "./scene.js";

/** @import { Case } from "./case.js" */

export const INPUTS = `uniform vec3 iResolution;
uniform float iTime;
uniform highp sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
`;
const CHANNEL = /^\/\/ iChannel(\d): (.*) \(filter (\w+), wrap (\w+), VFlip on\)$/gm;

/**
 * @param {string} code
 * @param {Case} item
 */
function withValues(code, item) {
  return Object.entries(item.values).reduce((edited, [identifier, { kind, numbers }]) => {
    const line = new RegExp(`^const (\\w+) ${identifier} = [^;]*;`, "m");
    const value = kind === "Color" ? inEffectSpace(item, numbers) : numbers;
    if (!line.test(edited)) fail(`there is no constant ${identifier}`);
    return edited.replace(line, `const $1 ${identifier} = $1(vec4(${value}));`);
  }, code);
}

/** @param {Case} item */
export async function attempt(item) {
  const code = withValues(
    await (await exported(item, `${item.graph}.shadertoy.glsl`)).text(),
    item,
  );
  const program = use(
    COVER,
    `${HEAD}${INPUTS}${code}\nout vec4 pixel;\nvoid main() { mainImage(pixel, gl_FragCoord.xy); }`,
  );
  for (const [, channel, holds, filter, wrap] of code.matchAll(CHANNEL)) {
    await loadTexture(
      Number(channel),
      holds.endsWith(".png") ? `${item.graph}/${holds}` : item.backdrop,
      {
        srgb: false,
        mipmaps: filter === "mipmap",
        filter: filter === "nearest" ? "nearest" : "linear",
        wrap: wrap === "repeat" ? "repeat" : "clamp-to-edge",
      },
    );
    setUniform(program, `iChannel${channel}`, "int", [Number(channel)]);
  }
  [canvas.width, canvas.height] = item.size;
  gl.viewport(0, 0, ...item.size);
  setUniform(program, "iResolution", "vec3", [...item.size, 1]);
  setUniform(program, "iTime", "float", [item.time]);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  return finish();
}
