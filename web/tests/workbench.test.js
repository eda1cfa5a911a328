// The workbench in Chromium, used with the mouse and the keys.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { Workbench, desktop, inScratch, launch, profile, serve } from "./support.js";

const [site, browser] = [await serve(), await launch()];
after(() => browser.close());

const DROP = `lab = "sandbox"
title = "My drop"
pause_at = 0.5
plots = ["Ball.vy"]

[constants]
gravity = 2.0

[[bodies]]
name = "Ball"
radius = 0.1
position = [2.0, 3.0]
`;

async function withDrop(test, options) {
  const workbench = await Workbench.open(await profile(browser, test, site, options), `${site}#timestep`);
  await workbench.drop("drop.toml", DROP);
  await workbench.widget("0.500 s");
  return workbench;
}

const lastRow = (csv) => csv.trim().split("\n").at(-1).split(",").map(Number);

test("every lab draws", async (test) => {
  const workbench = await Workbench.open(await profile(browser, test, site), site);
  const labs = new Set(desktop("list").match(/^(?!lessons)\w+/gm));
  assert.equal(labs.size, 12);
  for (const lab of labs) {
    const name = desktop("list").match(new RegExp(`^(${lab}/\\S+) +(.*)`, "m"));
    await workbench.tab.evaluate((name) => (location.hash = name), name[1]);
    await workbench.titled(name[2]);
    await workbench.frames(5);
    assert.deepEqual(await workbench.widgets(/Drawing on the CPU/), [], lab);
    const [x, y, right, bottom] = (await workbench.widget(/^Viewport/)).rect;
    // The middle, which no read-out covers.
    const clip = { x: x + 10, y: y + (bottom - y) / 4, width: right - x - 20, height: (bottom - y) / 2 };
    const { data } = PNG.sync.read(await workbench.tab.screenshot({ clip }));
    const pixels = new Uint32Array(Uint8Array.from(data).buffer);
    const plain = pixels.filter((pixel) => pixel === pixels[0]).length / pixels.length;
    assert.ok(new Set(pixels).size > 20 && plain < 0.99, `${lab} is blank`);
  }
});

test("a slider changes the run, and the desktop opens what is saved", async (test) => {
  const workbench = await withDrop(test);
  await workbench.click("Gravity", "Slider", 0.18);
  await workbench.press("r");
  await workbench.press("p");
  await workbench.widget("0.500 s");
  const file = await workbench.download(() => workbench.press("Control+s"));
  const gravity = Number(readFileSync(file, "utf8").match(/^gravity = (\S+)/m)[1]);
  assert.ok(gravity > 5);
  const csv = readFileSync(await workbench.download(() => workbench.menu("Export", /^Plotted series as CSV/)), "utf8");
  const [time, vy] = lastRow(csv);
  assert.ok(Math.abs(vy + gravity * time) < 1e-4 && time > 0.4, csv);
  assert.equal(csv, `\ufeff${desktop("run", file, "--seconds", `${time}`, "--series", "Ball.vy")}`);
});

test("the picker opens what the desktop saved, and a bad file loses nothing", async (test) => {
  const workbench = await withDrop(test);
  const text = desktop("export", "cannon", "--set", "angle=50");
  await workbench.pick(inScratch("from-desktop.toml", text));
  await workbench.titled("from-desktop.toml");
  await workbench.drop("bad.toml", "lab = 'sandbox'\ngravty = 1");
  await workbench.widget("This file cannot be opened");
  await workbench.press("Escape");
  assert.equal(await workbench.saved(), text);
});

test("every export is a download", async (test) => {
  const workbench = await withDrop(test);
  const starts = [
    [[/^All series as CSV/], "\ufefftime (s),"],
    [[/^Scene as JSON/], '{\n  "format"'],
    [[/^Viewport as PNG/], "\ufffdPNG"],
    [[/^Plot as PNG/, /against time/], "\ufffdPNG"],
    [[/^Run as GIF/], "GIF89a"],
    [[/^Report or worksheet/], "<!doctype html>"],
  ];
  for (const [items, start] of starts) {
    const file = await workbench.download(() => workbench.menu("Export", ...items));
    assert.equal(readFileSync(file, "utf8").slice(0, start.length).toLowerCase(), start.toLowerCase());
  }
});

test("a long sweep shows its progress and can be cancelled, and a short one ends", async (test) => {
  const workbench = await withDrop(test);
  await workbench.click("Sweep", "Button");
  await workbench.type(/^Runs/, "50000");
  await workbench.click("Run", "Button");
  await workbench.widget(/^Running/);
  await workbench.click("Cancel", "Button");
  await workbench.type(/^Runs/, "3");
  await workbench.click("Run", "Button");
  const file = await workbench.download(() => workbench.click(/CSV/, "Button"));
  assert.equal(readFileSync(file, "utf8").trim().split("\n").length, 4);
});

test("Present fills the screen, and F5 does not reload the page", async (test) => {
  const workbench = await withDrop(test);
  await workbench.press("F5");
  await workbench.tab.waitForFunction(() => document.fullscreenElement);
  await workbench.press("F5");
  await workbench.tab.waitForFunction(() => !document.fullscreenElement);
  await workbench.titled("drop.toml");
});

test("unsaved work survives a reload and a closed tab, and each tab keeps its own", async (test) => {
  const first = await withDrop(test);
  const context = first.tab.context();
  await first.type("Gravity value", "3.25");
  const second = await Workbench.open(context, `${site}#sandbox/bouncing-ball`);
  assert.deepEqual(await second.widgets("Restore unsaved work?"), []);
  await second.type("Gravity value", "7.5");
  await second.tab.reload();
  await second.started();
  await second.click("Restore", "Button");
  assert.match(await second.saved(), /^gravity = 7.5\b/m);
  await second.tab.close();

  await first.tab.close();
  const third = await Workbench.open(context, `${site}#timestep`);
  await third.click("Restore", "Button");
  assert.match(await third.saved(), /^gravity = 3.25\b/m);
});

test("leaving asks first if the browser will not keep unsaved work", async (test) => {
  const workbench = await withDrop(test);
  await workbench.tab.evaluate(() => void (Storage.prototype.setItem = null));
  await workbench.type("Gravity value", "3.25");
  const [dialog] = await Promise.all([workbench.tab.waitForEvent("dialog"), workbench.tab.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
});

test("a lost WebGL context loses nothing", async (test) => {
  const workbench = await withDrop(test);
  await workbench.type("Gravity value", "3.25");
  await workbench.tab.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await workbench.widget(/lost its context/);
  await workbench.widget("0.500 s");
  assert.match(await workbench.saved(), /^gravity = 3.25\b/m);
  await workbench.press("Control+z");
  assert.match(await workbench.saved(), /^gravity = 2.0\b/m);
});

test("the theme follows the system until it is chosen, and then outlasts a reload", async (test) => {
  const workbench = await withDrop(test, { colorScheme: "light" });
  const isLight = async () => {
    await workbench.frames();
    return PNG.sync.read(await workbench.tab.screenshot({ clip: { x: 1, y: 1, width: 1, height: 1 } })).data[0] > 128;
  };
  assert.ok(await isLight());
  await workbench.tab.emulateMedia({ colorScheme: "dark" });
  assert.ok(!(await isLight()));
  await workbench.press("t");
  await workbench.tab.reload();
  await workbench.started();
  assert.ok(await isLight());
});

test("a fit finds the gravity that was measured", async (test) => {
  const workbench = await withDrop(test);
  await workbench.drop("fit.toml", `${DROP}\n[[measurements]]\nseries = "Ball.vy"\npoints = [[0.1, -0.371], [0.2, -0.742]]\n`);
  await workbench.titled("fit.toml");
  await workbench.menu("File", /^Fit to measurements/, "Fit");
  await workbench.widget(/3\.71\b/);
});

test("a best result outlasts a reload", async (test) => {
  const workbench = await Workbench.open(await profile(browser, test, site), `${site}#runner`);
  const best = async () => {
    // One jump starts the run, and the first obstacle ends it.
    await workbench.press("Space");
    await workbench.widget(/^Play again/);
    return workbench.tab.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes("record-runner")));
  };
  const [[key, score]] = await best();
  assert.ok(score > 0);
  await workbench.tab.evaluate((key) => localStorage.setItem(key, "98765"), key);
  await workbench.tab.reload();
  await workbench.started();
  assert.deepEqual(await best(), [[key, "98765"]]);
  await workbench.widget(/98765/);
});
