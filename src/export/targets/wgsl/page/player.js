import { Backdrop, buildSolids } from "./backdrop.js";
import { add, cameraValues, orbit, scaling, unit, viewHeight } from "./camera.js";
import { choiceRow, parameterRows } from "./controls.js";
import { find } from "./dom.js";
import { buildShape, measure, SHAPES, withAttributes } from "./meshes.js";
import { buildParticles } from "./particles.js";
import { Parts } from "./parts.js";
import { pickUv } from "./picking.js";
import { PostProcess } from "./post_process.js";
import { FORMATS, requestDevice, Stage } from "./stage.js";
import { Timeline } from "./timeline.js";

/** @import { Camera, Mesh, Page, Vector } from "./description.js" */

/** It sees exactly the flat mesh's height. @type {Camera} */
const FLAT_CAMERA = { eye: [0, 0, 1 / Math.tan(Math.PI / 9)], look_at: [0, 0, 0], fov: 40 };

class Player {
  /**
   * @param {Page} page
   * @param {Parts} parts
   */
  constructor(page, parts) {
    const { summary: description, scene, draws, backdropCode, postProcessCode } = page;
    this.page = page;
    this.description = description;
    this.scene = scene;
    this.parts = parts;
    this.canvas = /** @type {HTMLCanvasElement} */ (find("canvas"));
    const [[{ device }], isGamma] = [parts.effects, description.colorSpace === "gamma"];
    const post = new PostProcess(device, postProcessCode, { ...scene, isGamma });
    this.stage = new Stage(this.canvas, parts.effects, draws, post);
    this.backdrop = new Backdrop(device, backdropCode);
    this.growth = 1 + 2 * description.spritePadding;
    this.camera = FLAT_CAMERA;
    this.isFlat = false;
    /** @type {Mesh[]} What the pointer paints on. */
    this.painted = [];
    /** @type {"up" | "down" | "lifted"} A press lasts until a step has seen it. */
    this.stroke = "up";
    this.timeline = new Timeline(description);
    const sprite = parts.own?.description.textures.find((it) => it.source === "sprite");
    const image = sprite && parts.own?.images.get(sprite.name);
    this.canvas.style.setProperty("--aspect", String(image ? image.width / image.height : 1));
  }

  /** @param {string} shape */
  show(shape) {
    const { scene, page, parts } = this;
    const isOwn = shape === scene.mesh;
    const layers = page.parts.flatMap((it) => it.shape ?? []);
    this.isFlat = shape === "flat" && !scene.particles && layers.length === 0;
    this.canvas.classList.toggle("flat", this.isFlat);
    // Another shape is put on the ground, whose height the effect may depend on.
    const bare = (shape === "character" && page.character) || buildShape(shape);
    const mesh = withAttributes(
      bare,
      scene.tint,
      isOwn || this.isFlat ? undefined : scene.ground?.y,
    );
    parts.own?.setMesh(mesh);
    this.painted = page.parts.flatMap((it) => (it.description.brush ? (it.shape ?? mesh) : []));
    // A mesh that no pass draws shows the layers' size. The flat mesh then means none.
    const isShown = parts.own || shape !== "flat";
    const position = [...layers, ...(isShown ? [mesh] : [])].flatMap(
      (it) => it.attributes.position,
    );

    const rise = scene.particles ? (scene.particles.speed * scene.particles.lifetime) / 2 : 0;
    const subject = scene.particles
      ? { center: [0, rise, 0], radius: rise + 0.6, floor: 0 }
      : measure({ attributes: { position }, indices: [] });
    const distance = subject.radius * this.growth * (scene.props ? 4.4 : 3.5);
    const heading =
      shape === "quad" ? [0, 0, 1] : unit([0.45, subject.radius > 2 ? 0.7 : 0.35, 0.88]);
    const framed = {
      ...FLAT_CAMERA,
      eye: add(subject.center, heading, distance),
      look_at: subject.center,
    };
    const camera = (isOwn && scene.camera) || framed;
    const height = scene.orthographic ? viewHeight(camera) : null;
    this.camera = this.isFlat ? FLAT_CAMERA : { ...camera, height };

    const isClay = this.description.domain === "fullscreen" || (isShown && !parts.own);
    const stage = this.isFlat ? { ...scene, ground: null, props: false } : scene;
    this.backdrop.setSolids(buildSolids(stage, subject, isClay ? mesh : undefined));
  }

  /** @param {number} choice 0 for the defaults, or a variant's number. */
  setVariant(choice) {
    this.parts.setVariant(choice);
    find("#parameters").replaceChildren(...parameterRows(this.page, this.parts.values));
  }

  reset() {
    const { description, scene } = this;
    const rows = [];
    const { variants } = this.parts.effects[0].description;
    if (variants.length > 0) {
      const labels = ["Default", ...variants.map((it) => it.label)];
      rows.push(choiceRow("Variant", labels, (choice) => this.setVariant(choice)));
    }
    if (description.domain === "surface" && !scene.particles && this.parts.own) {
      const shapes = [...new Set([scene.mesh, ...Object.keys(SHAPES)])];
      const labels = shapes.map((it) => it[0].toUpperCase() + it.slice(1));
      rows.push(choiceRow("Mesh", labels, (choice) => this.show(shapes[choice])));
    }
    find("#choices").replaceChildren(...rows);
    this.setVariant(0);
    this.timeline.time = 0;
    this.show(scene.mesh);
  }

  listen() {
    /** @param {Parameters<typeof orbit>[1]} by */
    const move = (by) => {
      if (!this.isFlat) this.camera = orbit(this.camera, by);
    };
    this.canvas.onpointerdown = (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      if (event.button === 0 && this.paint(event)) this.stroke = "down";
    };
    this.canvas.onlostpointercapture = () => {
      if (this.stroke === "down") this.stroke = "lifted";
    };
    this.canvas.onpointermove = (event) => {
      const { buttons, movementX, movementY } = event;
      const perPixel = Math.PI / this.canvas.clientHeight;
      if (this.stroke === "down") this.paint(event);
      else if (buttons) move({ turn: -movementX * perPixel, tilt: movementY * perPixel });
    };
    this.canvas.onwheel = (event) => {
      event.preventDefault();
      move({ retreat: Math.exp(event.deltaY / 1000) });
    };
    find("#reset").onclick = () => this.reset();
  }

  /**
   * Puts the brush under the pointer, and gives whether it is on the effect.
   * @param {PointerEvent} event
   */
  paint({ offsetX, offsetY }) {
    const { canvas, description } = this;
    const corner = [offsetX / canvas.clientWidth, 1 - offsetY / canvas.clientHeight];
    const isOnMesh = description.domain !== "fullscreen";
    const uv = isOnMesh ? pickUv(this.painted, this.sceneValues(), corner) : corner;
    this.press(uv);
    return Boolean(description.brush && uv);
  }

  /** @param {Vector} [uv] Without one, the brush is lifted where it is. */
  press(uv) {
    const [{ brush }, { values }] = [this.description, this.parts];
    if (brush) values.set(brush, uv ? [...uv, 1] : (values.get(brush) ?? []).with(2, 0));
  }

  /** @returns {Record<string, Vector>} */
  sceneValues() {
    const { canvas, scene, growth } = this;
    const size = [canvas.width, canvas.height];
    return {
      ...cameraValues(this.camera, size),
      world_from_object: scaling(
        this.isFlat ? [size[0] / size[1] / growth, 1 / growth, 1] : [1, 1, 1],
      ),
      sprite_rect: [0, 0, 1, 1],
      light_direction: unit(scene.lightDirection),
      light_color: scene.lightColor.slice(0, 3),
      ambient_color: scene.ambient.slice(0, 3),
      time: [this.timeline.time],
    };
  }

  draw() {
    const { canvas, scene, growth } = this;
    const size = [canvas.clientWidth, canvas.clientHeight].map((it) =>
      Math.max(1, Math.round(it * devicePixelRatio)),
    );
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    if (scene.particles)
      this.parts.own?.setMesh(
        buildParticles(scene.particles, this.timeline.time, this.camera, growth),
      );
    const values = this.sceneValues();
    this.backdrop.setView(values, scene.background, this.description.colorSpace === "linear");
    this.parts.share();
    if (this.stage.draw(this.backdrop, values) > 0 && this.stroke === "lifted") {
      this.stroke = "up";
      this.press();
    }
  }

  async play() {
    let before = performance.now();
    for (;;) {
      this.draw();
      // On a slow adapter, frames would otherwise queue up behind the controls.
      await this.stage.device.queue.onSubmittedWorkDone();
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      this.timeline.advance((now - before) / 1000);
      before = now;
    }
  }
}

/** @param {string} message */
function fail(message) {
  find("canvas").hidden = true;
  Object.assign(find("#message"), { hidden: false, textContent: message });
}

async function start() {
  /** @type {Page} */
  const page = JSON.parse(find("#page").textContent);
  find("h1").textContent = page.summary.label;
  find("#hint").hidden = !page.summary.brush;
  const device = await requestDevice();
  if (!device) return fail("This page needs WebGPU, which this browser lacks or has turned off.");
  device.onuncapturederror = ({ error }) => fail(`The effect cannot be drawn: ${error.message}`);
  const player = new Player(page, await Parts.load(device, page, FORMATS));
  player.reset();
  player.listen();
  await player.play();
}

start().catch((error) => fail(`The effect cannot be drawn: ${error}`));
