// A run gives the same bits in a browser as on a desktop.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Workbench, desktop, launch, profile, serve } from "./support.js";

const [site, browser] = [await serve(), await launch()];
after(() => browser.close());

test("the CSV of every built-in preset and slide equals the desktop's", async (test) => {
  const SECONDS = 2;
  const { tab } = await Workbench.open(await profile(browser, test, site), site);
  await tab.evaluate(() => wasm_bindgen.stop());
  const names = desktop("list").match(/^\S+/gm);
  assert.ok(names.length > 80);
  const differing = [];
  for (const name of names) {
    const text = desktop("export", name);
    const slides = text.match(/^\[\[slides\]\]/gm)?.length ?? 1;
    for (let slide = 0; slide < slides; slide++) {
      const theirs = desktop("run", name, "--slide", `${slide + 1}`, "--seconds", `${SECONDS}`);
      const ours = await tab.evaluate((args) => wasm_bindgen.run(...args), [text, slide, SECONDS, 1]);
      assert.equal(theirs.split("\n").length, 120 * SECONDS + 3);
      if (ours !== theirs) differing.push(`${name}, slide ${slide + 1}`);
    }
  }
  assert.deepEqual(differing, []);
});
