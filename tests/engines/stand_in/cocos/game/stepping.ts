// Game code with graphs/buffers.ron, which takes 60 steps a second.

import { director, Material } from "cc";
import "./fx/buffers.buffers";
import BuffersModel from "./fx/buffers.model";
import { bufferTexture, clearBuffers } from "./fx/fxloom/buffers";
import { mesh, rounded, run } from "./support";

const assert = require("node:assert/strict");
const test = require("node:test");

/** What was drawn since the last call. */
function drawn(): { clears: number; steps: number[]; keep?: number } {
  const runs = director.runs.splice(0);
  const steps = runs.filter((it) => it.technique === "buffer-steps");
  assert.equal(runs.filter((it) => it.technique === "buffer-copy").length, steps.length);
  return {
    clears: runs.length - 2 * steps.length,
    steps: steps.map((it) => Math.round(60 * it.time)),
    keep: steps.map((it) => rounded(it.uniforms.fx_p_keep[0])).pop(),
  };
}

const upTo = (length: number) => Array.from({ length }, (_, at) => at + 1);

test("an assigned material steps once for all its objects, at any frame rate", () => {
  for (const frame of [0.005, 0.25]) {
    const material = Material.load("buffers", "cold");
    const pair = [mesh(material), mesh(material)];
    run(11, 1);
    director.runs.length = 0;
    const texture = bufferTexture(material, "trail");
    run(0.5, frame);
    assert.deepEqual([drawn().steps.length, material.getProperty("fx_buffer_0")], [30, texture]);
    for (const it of pair) it.node.destroy();
    run(1);
    assert.deepEqual([director.runs.length, texture.isValid], [0, true]);
    material.destroy();
    run(1);
    assert.equal(texture.isValid, false);
  }
});

test("buffers follow the object that was played last, with its own values", () => {
  const material = Material.load("buffers");
  const [first, second] = [0, 1].map(() =>
    BuffersModel.apply(mesh(Material.load()).node, material),
  );
  first.play();
  run(0.5);
  assert.deepEqual(drawn(), { clears: 1, steps: upTo(30), keep: 0.97 });
  first.pause();
  run(1);
  assert.deepEqual(drawn().steps, []);
  second.setProperty("keep", 0.5);
  second.play(2);
  run(0.1);
  assert.deepEqual(drawn(), { clears: 1, steps: upTo(12), keep: 0.5 });
  clearBuffers(material);
  run(0.05);
  assert.deepEqual(drawn(), { clears: 1, steps: [13, 14, 15, 16, 17, 18], keep: 0.5 });

  first.seek(10);
  run(0.05);
  assert.equal(drawn().steps.length, 256);
  run(1);
  assert.equal(drawn().steps.pop(), 600);
  assert.throws(() => bufferTexture(material, "trial"), /no buffer "trial". It has: trail/);
  assert.throws(() => clearBuffers(Material.load("spin")), /has no buffers/);
  for (const it of [first, second]) it.node.destroy();
});

test("buffers do not jump when an object is paused, or the one that they follow goes", () => {
  const material = Material.load("buffers");
  run(100, 1);
  const [first, second] = [0, 1].map(() =>
    BuffersModel.apply(mesh(Material.load()).node, material),
  );
  const steps = (seconds: number) => {
    director.runs.length = 0;
    run(seconds);
    return drawn().steps;
  };
  assert.deepEqual(steps(0.5), upTo(30));
  first.pause();
  assert.deepEqual(steps(0.5), []);
  first.resume();
  assert.deepEqual(steps(0.05), [31, 32, 33]);

  first.play();
  run(5);
  second.play();
  assert.deepEqual(steps(0.5), upTo(30));
  second.node.destroy();
  assert.deepEqual(steps(0.05), [31, 32, 33]);
});
