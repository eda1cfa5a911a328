// The browser version's size, start and physics, beside the desktop program and two engines for the web.
// `BRICKLAB=../target/release/bricklab npm run bench`, after `web/build` and `cargo build --release`.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import RAPIER from "@dimforge/rapier2d-simd-compat";
import Box2DFactory from "box2d3-wasm";
import { DIST, desktop, inScratch, launch, serve } from "./tests/support.js";

const [SECONDS, STEPS_PER_SECOND, SUB_STEPS, REPEATS] = [3, 120, 4, 3];
const SCENES = {
  "10,000 falling bricks": ["sandbox/ten-thousand-bricks"],
  "the same, turning": ["sandbox/ten-thousand-bricks", "--set", "rotation=true"],
};

// The least of a few tries, in seconds.
async function best(attempt) {
  const times = [];
  while (times.length < REPEATS) times.push(await attempt());
  return Math.min(...times) / 1000;
}

function timed(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

const steps = (step) => timed(() => Array.from({ length: SECONDS * STEPS_PER_SECOND }, () => step()));

// The floor and the walls, each as its centre and half its size.
const slabs = ({ width, height }) => [
  [[width / 2, -1], [width / 2 + 2, 1]],
  [[-1, height], [1, 2 * height]],
  [[width + 1, height], [1, 2 * height]],
];

function rapier({ constants, bodies }) {
  const world = new RAPIER.World({ x: 0, y: -constants.gravity });
  Object.assign(world, { timestep: 1 / STEPS_PER_SECOND, numSolverIterations: SUB_STEPS });
  const box = (half) => RAPIER.ColliderDesc.cuboid(...half).setFriction(constants.friction).setRestitution(constants.restitution);
  for (const [centre, half] of slabs(constants)) world.createCollider(box(half).setTranslation(...centre));
  for (const { position, size, mass } of bodies) {
    const body = RAPIER.RigidBodyDesc.dynamic().setTranslation(...position).setCanSleep(false);
    world.createCollider(box(size.map((side) => side / 2)).setMass(mass), world.createRigidBody(constants.rotation ? body : body.lockRotations()));
  }
  const time = steps(() => world.step());
  world.free();
  return time;
}

function box2d(b2, { constants, bodies }) {
  const world = b2.b2CreateWorld(Object.assign(b2.b2DefaultWorldDef(), { gravity: new b2.b2Vec2(0, -constants.gravity), enableSleep: false }));
  const add = (centre, half, mass) => {
    const [definition, shape] = [b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()];
    definition.position = new b2.b2Vec2(...centre);
    if (mass) [definition.type, shape.density] = [b2.b2BodyType.b2_dynamicBody, mass / (4 * half[0] * half[1])];
    definition.motionLocks = Object.assign(definition.motionLocks, { angularZ: !constants.rotation });
    shape.material = Object.assign(shape.material, { friction: constants.friction, restitution: constants.restitution });
    const body = b2.b2CreateBody(world, definition);
    b2.b2CreatePolygonShape(body, shape, b2.b2MakeBox(...half));
    // A lock alone leaves the inertia in the contacts.
    if (mass && !constants.rotation) b2.b2Body_SetMassData(body, Object.assign(b2.b2Body_GetMassData(body), { rotationalInertia: 0 }));
  };
  for (const slab of slabs(constants)) add(...slab);
  for (const { position, size, mass } of bodies) add(position, size.map((side) => side / 2), mass);
  const time = steps(() => b2.b2World_Step(world, 1 / STEPS_PER_SECOND, SUB_STEPS));
  b2.b2DestroyWorld(world);
  return time;
}

const loaded = readdirSync(DIST).filter((name) => /\.(html|bin)$/.test(name));
const bytes = loaded.reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);
console.log(`Download: ${(bytes / 1e6).toFixed(2)} MB gzipped`);

const [site, browser] = [await serve(), await launch()];
const start = await best(async () => {
  const tab = await browser.newPage({ viewport: { width: 1366, height: 650 } });
  await tab.goto(site);
  await tab.waitForSelector("main", { state: "hidden" });
  const time = await tab.evaluate(() => performance.measure("start", "downloaded", "first frame").duration);
  await tab.close();
  return time;
});
console.log(`First frame: ${start.toFixed(2)} s after the download`);

const tab = await browser.newPage();
await tab.goto(site);
await tab.waitForSelector("main", { state: "hidden" });
await tab.evaluate(() => wasm_bindgen.stop());
await RAPIER.init();
const b2 = await Box2DFactory();
const table = {};
for (const [name, source] of Object.entries(SCENES)) {
  const text = desktop("export", ...source);
  const scene = JSON.parse(desktop("export", ...source, "--format", "json"));
  const file = inScratch("scene.toml", text);
  const ours = await best(() =>
    tab.evaluate(async ([text, seconds]) => {
      const began = performance.now();
      await wasm_bindgen.run(text, 0, seconds, 1e6);
      return performance.now() - began;
    }, [text, SECONDS]),
  );
  const native = await best(() => timed(() => desktop("run", file, "--seconds", `${SECONDS}`, "--every", "1000000", "--threads", "1")));
  const peers = { "box2d3-wasm": await best(() => box2d(b2, scene)), rapier: await best(() => rapier(scene)) };
  const row = { browser: ours, native, ...peers, "× native's time": ours / native, "× the faster peer's speed": Math.min(...Object.values(peers)) / ours };
  table[name] = Object.fromEntries(Object.entries(row).map(([key, value]) => [key, +value.toFixed(2)]));
}
console.log(`Seconds for ${SECONDS} s of physics:`);
console.table(table);
await browser.close();
