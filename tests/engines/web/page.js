// node page.js FOLDER: opens each exported page from its file, and uses it as a visitor would.

import { strict as assert } from "node:assert";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runCases } from "../../browser/chromium.js";

/** @import { Page } from "../../browser/chromium.js" */
/** @import { Case } from "./case.js" */

const [folder] = process.argv.slice(2);

/** @param {Page} page */
async function shoot(page) {
  // The page waits for each frame to finish, so by the third a change has been drawn.
  await page.evaluate("window.frames_begun = 0");
  await page.waitForFunction("window.frames_begun > 2", undefined, { polling: 20 });
  return page.locator("canvas").screenshot();
}

/**
 * @param {Page} page
 * @param {Case["values"][string]} value
 */
async function enter(page, { name, kind, numbers }) {
  const hex = numbers.slice(0, 3).map((it) =>
    Math.round(it * 255)
      .toString(16)
      .padStart(2, "0"),
  );
  const brightness = page.getByRole("spinbutton", { name: `${name} brightness`, exact: true });
  if (await brightness.count()) await brightness.fill("1");
  if (kind === "Bool") return page.getByLabel(name, { exact: true }).setChecked(numbers[0] !== 0);
  if (kind === "Color") return page.getByLabel(name, { exact: true }).fill(`#${hex.join("")}`);
  if (kind === "Float")
    return page.getByRole("slider", { name, exact: true }).fill(String(numbers[0]));
  const labels =
    kind === "Int"
      ? [name]
      : [..."xyzw".slice(0, Number(kind[3]))].map((axis) => `${name} ${axis}`);
  for (const [axis, label] of labels.entries()) {
    await page.getByRole("spinbutton", { name: label, exact: true }).fill(String(numbers[axis]));
  }
}

/** @param {Page} page */
async function playOnce(page) {
  await page.getByLabel("Repeat").uncheck();
  await page.getByRole("button", { name: "Restart" }).click();
  await page.getByRole("button", { name: "Play" }).waitFor();
  await page.getByText("0.80 / 0.80 s").waitFor();
  await page.getByLabel("Repeat").check();
  await page.getByRole("button", { name: "Play" }).click();
  // A slow frame may pass the whole effect, but it shows the start each time round.
  await page.getByText("0.80 / 0.80 s").waitFor();
  await page.waitForFunction("document.querySelector('#scrub input').value < 0.8");
  assert.equal(await page.getByLabel("autoplay").count(), 0);
}

/**
 * The `buffers` graph turns blue where it is pressed, and nowhere else.
 * @param {Page} page
 * @param {number[]} size
 */
async function paint(page, [width, height]) {
  const { x, y } = (await page.locator("canvas").boundingBox()) ?? assert.fail();
  /** @type {(u: number, v: number) => Promise<Buffer>} */
  const patch = (u, v) =>
    page.screenshot({ clip: { x: x + u * width, y: y + (1 - v) * height, width: 2, height: 2 } });
  const black = await patch(0.05, 0.9);
  await page.mouse.click(x + 0.05 * width, y + 0.1 * height);
  await page.getByLabel("Effect time").fill("0.55");
  await shoot(page);
  assert(!black.equals(await patch(0.05, 0.9)), "a click does not paint");
  assert(black.equals(await patch(0.05, 0.1)), "it paints elsewhere");
  await page.getByLabel("Effect time").fill("0.1");
  await shoot(page);
  assert(black.equals(await patch(0.05, 0.9)), "scrubbing back leaves the paint");
}

/**
 * A hidden tab gets no frames, so its next one comes much later.
 * @param {Page} page
 */
async function hideTab(page) {
  await page.getByRole("button", { name: "Play" }).click();
  await page.evaluate(`{
    const now = performance.now.bind(performance);
    performance.now = () => now() + 90_000;
  }`);
  await shoot(page);
  const time = Number(await page.getByLabel("Effect time").inputValue());
  assert(time < 90, "it jumps by the time that the tab was hidden");
}

/**
 * Each control of the `ramps` graph changes the picture.
 * @param {Page} page
 */
async function editRamps(page) {
  /** @param {string} label */
  const drag = async (label) => {
    await page.getByLabel(label, { exact: true }).hover();
    const { x, y } = (await page.getByLabel(label, { exact: true }).boundingBox()) ?? assert.fail();
    await page.mouse.down();
    await page.mouse.move(x - 60, y - 10, { steps: 2 });
    await page.mouse.up();
  };
  const edits = [
    () => drag("heat stop 2"),
    () => page.getByLabel("heat stop", { exact: true }).fill("#00ff00"),
    () => page.getByLabel("heat stop 3").press("ArrowLeft"),
    () => drag("ease key 2"),
    () => page.getByLabel("placement row 1 column 4").fill("0.3"),
  ];
  const first = await shoot(page);
  let before = first;
  for (const edit of edits) {
    await edit();
    const after = await shoot(page);
    assert(!after.equals(before), `nothing changes on ${edit}`);
    before = after;
  }
  await page.getByRole("button", { name: "Reset" }).click();
  assert(first.equals(await shoot(page)), "Reset leaves an edit");
}

/**
 * @param {Page} page
 * @param {Case} item
 */
async function visit(page, { name, graph, size, time, values, extras }) {
  await page.goto(pathToFileURL(join(folder, graph, `${graph}.html`)).href);
  await page.addStyleTag({
    content: `main { place-items: start } canvas, canvas.flat { width: ${size[0]}px; height: ${size[1]}px; border-radius: 0 }`,
  });
  await page.locator(".row, #message:not([hidden])").first().waitFor();
  assert.equal(await page.locator("#message").textContent(), "");
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Reset" }).click();
  if (extras.includes("variant")) await page.getByLabel("Variant").selectOption({ index: 1 });
  for (const value of Object.values(values)) await enter(page, value);
  if (time > 0) await page.getByLabel("Effect time").fill(String(time));
  // Buffers take some frames to catch up.
  if (extras.includes("paints")) await shoot(page);
  const picture = await shoot(page);
  writeFileSync(join(folder, `${name}.png`), picture);

  if (extras.includes("orbits")) {
    await page.mouse.move(50, 50);
    await page.mouse.down();
    await page.mouse.move(120, 70, { steps: 3 });
    await page.mouse.up();
    assert(!picture.equals(await shoot(page)), "dragging does not turn the view");
  }
  if (extras.includes("moves")) {
    assert(picture.equals(await shoot(page)), "it moves while paused");
    await page.getByRole("button", { name: "Play" }).click();
    assert(!picture.equals(await shoot(page)), "it stands still while playing");
  }
  if (extras.includes("paints")) await paint(page, size);
  if (extras.includes("hidden")) await hideTab(page);
  if (extras.includes("one_shot")) await playOnce(page);
  if (extras.includes("ramps")) await editRamps(page);
  assert.equal(await page.locator("script").count(), 2, "a name has become markup");
}

await runCases(
  folder,
  async (page) => {
    await page.addInitScript(`{
      const take = GPUCanvasContext.prototype.getCurrentTexture;
      GPUCanvasContext.prototype.getCurrentTexture = function () { window.frames_begun++; return take.call(this); };
    }`);
    await page.route(/^https?:/, (route) => route.abort());
  },
  visit,
);
