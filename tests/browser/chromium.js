// Starts Chromium with WebGL 2 and WebGPU on its software adapter, and runs a list of cases.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-unsafe-swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--disable-gpu-watchdog",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The driver's advice on speed is no fault. */
const HARMLESS = /GL Driver Message .*Performance|KHR_parallel_shader_compile/;

function findChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("chromium is not on the PATH; install it, or set CHROMIUM");
  return found;
}

/**
 * Runs each case of `folder/cases.json`. Whatever the page complains of goes to `results.json`.
 * @template Case
 * @param {string} folder
 * @param {(page: Page) => Promise<unknown>} prepare
 * @param {(page: Page, item: Case, index: number) => Promise<void>} attempt
 */
export async function runCases(folder, prepare, attempt) {
  /** @type {Case[]} */
  const cases = JSON.parse(readFileSync(join(folder, "cases.json"), "utf8"));
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  try {
    const page = await browser.newPage();
    /** @type {string[]} */
    const complaints = [];
    page.setDefaultTimeout(300_000);
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("console", (message) => {
      const isComplaint = ["error", "warning"].includes(message.type());
      if (isComplaint && !HARMLESS.test(message.text())) complaints.push(message.text());
    });
    await prepare(page);
    const results = [];
    for (const [index, item] of cases.entries()) {
      await attempt(page, item, index).catch((error) => complaints.push(String(error)));
      results.push(complaints.splice(0).join("\n"));
    }
    writeFileSync(join(folder, "results.json"), JSON.stringify(results));
  } finally {
    await browser.close();
  }
}
