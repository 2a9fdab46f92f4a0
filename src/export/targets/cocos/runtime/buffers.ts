// Finds the materials that have buffers, and steps those while something draws with them.

import {
  director,
  EffectAsset,
  type Material,
  type Renderer,
  type Scene,
  type Texture2D,
} from "cc";
import { changes, SEARCH_INTERVAL } from "./assigned";
import { draw, type Run } from "./drawing";
import { originOf } from "./follow";
import { listeners } from "./frame";
import { type OwnValues, ownersOf } from "./own-values";
import { Mode, type Playback, timingOf } from "./playback";
import { isAlive } from "./properties";
import { allRenderers } from "./scene";
import { type Definition, Simulation } from "./simulation";

/** An object that draws with a material, or with an instance or a copy of it. */
interface User {
  shown: Material;
  owners: OwnValues[];
  playback?: Playback;
}

/** By the effect's UUID. */
const definitions = new Map<string, Definition>();
const simulations = new Map<Material, Simulation>();
/** The user that each takes its time and values from, in this frame. */
const leaders = new Map<Simulation, User>();
let slots: [Renderer, number][] = [];
let searched: { frame: number; changes: number; scene: Scene | null } | undefined;

/** The buffer's image, which stays the same texture for as long as the material lives. */
export function bufferTexture(material: Material, name: string): Texture2D {
  const { definition, images } = simulationOf(material);
  const names = definition.buffers.map((it) => it.name);
  if (names.indexOf(name) < 0) {
    throw new Error(`${material.effectName} has no buffer "${name}". It has: ${names.join(", ")}.`);
  }
  return images[names.indexOf(name)].current.texture;
}

/** Sets the material's buffers to 0. Their steps go on from the same time. */
export function clearBuffers(material: Material): void {
  simulationOf(material).needsClearing = true;
}

/** Each effect's own script calls this. */
export function stepBuffersOf(effect: string, definition: Definition): void {
  definitions.set(effect, definition);
}

function definitionOf(material: Material | null): Definition | undefined {
  return material && isAlive(material)
    ? definitions.get(material.effectAsset?.uuid ?? "")
    : undefined;
}

function simulationOf(material: Material): Simulation {
  const [origin, definition] = [originOf(material), definitionOf(material)];
  if (!definition) throw new Error(`${material.effectName} has no buffers.`);
  const simulation = simulations.get(origin) ?? new Simulation(origin, definition);
  simulations.set(origin, simulation);
  return simulation;
}

/** Nothing tells of a material that is assigned, so the scene is searched now and then. */
function search(): void {
  const now = {
    frame: director.getTotalFrames(),
    changes: changes.count,
    scene: director.getScene(),
  };
  const isKnown = searched?.changes === now.changes && searched.scene === now.scene;
  if (searched && isKnown && now.frame < searched.frame + SEARCH_INTERVAL) return;
  searched = now;
  simulations.forEach((simulation, material) => {
    if (isAlive(material)) return;
    simulation.destroy();
    simulations.delete(material);
  });
  slots = [];
  if (!Array.from(definitions.keys()).some((effect) => EffectAsset.get(effect))) return;
  for (const renderer of allRenderers()) {
    renderer.sharedMaterials.forEach((material, slot) => {
      if (definitionOf(renderer.getRenderMaterial(slot) ?? material)) slots.push([renderer, slot]);
    });
  }
}

/** The one that was played last leads. If none was, one that has the material's own values does. */
function rank({ shown, playback }: User): number {
  return playback ? playback.turn + 1 : shown.parent ? -1 : 0;
}

function findLeaders(): void {
  search();
  leaders.clear();
  for (const [renderer, slot] of slots) {
    const isOn = renderer.isValid && renderer.enabledInHierarchy;
    const shown = isOn ? renderer.getRenderMaterial(slot) : null;
    if (!shown || !definitionOf(shown)) continue;
    const [simulation, owners] = [simulationOf(shown), ownersOf(renderer, shown)];
    simulation.bind(shown);
    const playback = owners.map((it) => it.playback).find((it) => it && it.mode !== Mode.Assigned);
    const [user, leader] = [{ shown, owners, playback }, leaders.get(simulation)];
    if (!leader || rank(user) > rank(leader)) leaders.set(simulation, user);
  }
}

function step(): void {
  const runs: Run[] = [];
  leaders.forEach(({ shown, owners, playback }, simulation) => {
    if (!isAlive(shown)) return;
    simulation.follow(playback, timingOf(shown));
    simulation.advance(runs, shown, owners);
  });
  draw(runs);
}

listeners.add({ afterValues: findLeaders, beforeCommit: step });
