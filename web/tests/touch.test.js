// A phone and a tablet, with the browser's own touch events.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Workbench, launch, profile, serve } from "./support.js";

const [site, browser] = [await serve(), await launch()];
after(() => browser.close());

const PHONE = { width: 390, height: 844 };
const TABLET = { width: 820, height: 1180 };

// Returns the workbench, and a function that sends one touch event with a place for each finger.
async function touchScreen(test, viewport, name) {
  const context = await profile(browser, test, site, { viewport, hasTouch: true, isMobile: true });
  const workbench = await Workbench.open(context, `${site}#${name}`);
  const input = await context.newCDPSession(workbench.tab);
  const touch = async (type, ...fingers) => {
    await input.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
    await workbench.frames();
  };
  return [workbench, touch];
}

async function savedByMenu(workbench, item) {
  await workbench.tap("Menu", "Button");
  await workbench.tap("File", "Button");
  return readFileSync(await workbench.download(() => workbench.tap(item, "Button")), "utf8");
}

test("two fingers hold two of a game's buttons", async (test) => {
  const [workbench, touch] = await touchScreen(test, PHONE, "platformer");
  const [right, jump] = [await workbench.place("Right", "Button"), await workbench.place("Jump", "Button")];
  await touch("touchStart", right);
  await touch("touchStart", right, jump);
  await touch("touchEnd");
  const events = (await savedByMenu(workbench, /^Save recording/)).match(/(press|release) = "\w+"/g);
  assert.deepEqual(events.slice(0, 2), ['press = "right"', 'press = "jump"']);
  assert.equal(events.length, 4);
});

test("a pinch zooms the scene and not the page", async (test) => {
  const [workbench, touch] = await touchScreen(test, TABLET, "sandbox/bouncing-ball");
  const [x, y] = await workbench.place("Viewport");
  const apart = (gap) => [[x - gap, y], [x + gap, y]];
  await touch("touchStart", ...apart(50));
  for (const gap of [75, 100]) await touch("touchMove", ...apart(gap));
  await touch("touchEnd");
  assert.equal(await workbench.tab.evaluate(() => visualViewport.scale), 1);
  const text = await savedByMenu(workbench, "Save");
  assert.ok(Math.abs(text.match(/zoom = ([\d.]+)/)?.[1] - 2) < 0.05, text);
});

test("a finger drags a slider, and a tap on a text box brings up the keyboard", async (test) => {
  const [workbench, touch] = await touchScreen(test, PHONE, "sandbox/bouncing-ball");
  const isTyping = () => workbench.tab.evaluate(() => document.activeElement.matches("input, textarea"));
  await workbench.tap("Controls");
  const [x, y] = await workbench.place("Gravity", "Slider", 0.2);
  await touch("touchStart", [x, y]);
  await touch("touchMove", [x + 100, y]);
  await touch("touchEnd");
  assert.ok(Number((await workbench.widget("Gravity value", "TextInput")).value) > 20);
  assert.ok(!(await isTyping()));
  await workbench.tap("Gravity value", "TextInput");
  assert.ok(await isTyping());
  // A keyboard on screen sends text, and no keys.
  await workbench.tab.keyboard.insertText("1.62");
  await workbench.press("Enter");
  assert.match(await savedByMenu(workbench, /^Save( Ctrl|$)/), /^gravity = 1.62\b/m);
});
