// Links, saved pages and frames; and a page that cannot start.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Workbench, desktop, launch, profile, serve } from "./support.js";

const routes = {};
const [site, browser] = [await serve(routes), await launch()];
after(() => browser.close());

const LESSON = `title = "Tags </script><b>stay text"

[[slides]]
lab = "sandbox"
title = "On the Moon"
paused = true
constants = { gravity = 1.62 }

[[slides]]
lab = "maze"
title = "Then a maze"
`;

async function withLesson(context) {
  const workbench = await Workbench.open(context, `${site}#timestep`);
  await workbench.drop("lesson.toml", LESSON);
  await workbench.titled("lesson.toml");
  return workbench;
}

async function showsLesson(workbench) {
  await workbench.titled("Tags </script><b>stay text");
  await workbench.widget("1.62");
  await workbench.click(/^Next slide/, "Button");
  await workbench.widget(/Then a maze/);
}

test("a link reopens a lesson, here and on the desktop, and one that is cut short says so", async (test) => {
  const context = await profile(browser, test, site, { permissions: ["clipboard-read", "clipboard-write"] });
  const workbench = await withLesson(context);
  await workbench.click("Share", "Button");
  await workbench.widget("QR code of the link");
  const link = await workbench.tab.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${site}#v`), link);
  assert.match(desktop("export", link), /Then a maze/);
  await workbench.tab.close();
  await showsLesson(await Workbench.open(context, link));
  await (await Workbench.open(context, link.slice(0, -20))).widget("This link cannot be opened");
});

test("a link from the desktop opens, on plain http too, where Share still copies", async (test) => {
  const context = await profile(browser, test, site, { permissions: ["clipboard-read"] });
  await context.addInitScript(() => {
    self.readClipboard = navigator.clipboard?.readText.bind(navigator.clipboard);
    delete Navigator.prototype.clipboard;
  });
  const link = desktop("link", "sandbox", "--set", "gravity=3.71", "--site", site).trim();
  const workbench = await Workbench.open(context, link);
  await workbench.widget("3.71");
  await workbench.click("Share", "Button");
  await workbench.widget("QR code of the link");
  assert.match(desktop("export", await workbench.tab.evaluate(() => readClipboard())), /gravity = 3.71/);
});

test("a saved page reopens its lesson from disk with no network, and saves again", async (test) => {
  const workbench = await withLesson(await profile(browser, test, site));
  const file = await workbench.download(() => workbench.menu("File", "Save as a web page"));
  await workbench.tab.close();
  const offline = await Workbench.open(await profile(browser, test, site, { offline: true }), pathToFileURL(file).href);
  const again = await offline.download(() => offline.menu("File", "Save as a web page"));
  assert.ok(Math.abs(readFileSync(again).length - readFileSync(file).length) < 100);
  await showsLesson(offline);
});

test("it works in another site's frame", async (test) => {
  const link = desktop("link", "sandbox", "--set", "gravity=3.71", "--site", site).trim();
  routes["/course.html"] = `<link rel="icon" href="data:,"><body style="margin: 0">
    <iframe src="${link}" sandbox="allow-scripts allow-same-origin allow-downloads" style="border: 0; width: 1200px; height: 600px"></iframe>`;
  const tab = await (await profile(browser, test, site)).newPage();
  await tab.goto(new URL("/course.html", site.replace("127.0.0.1", "localhost")).href);
  const workbench = await new Workbench(tab, tab.frames()[1]).started();
  await workbench.type("Gravity value", "5.5");
  assert.match(await workbench.saved(), /^gravity = 5.5\b/m);
});

test("with no WebGL, or no program, the page says so", async (test) => {
  const causes = [
    [() => void (HTMLCanvasElement.prototype.getContext = () => null), /cannot start. It needs WebGL 2/],
    [() => void (self.fetch = async () => new Response("", { status: 404 })), /cannot start. The server does not have/],
  ];
  for (const [script, message] of causes) {
    const tab = await (await profile(browser, test, site)).newPage();
    await tab.addInitScript(script);
    await tab.goto(site);
    await tab.getByText(message).waitFor();
  }
});
