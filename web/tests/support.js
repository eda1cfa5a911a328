// A static server, Chromium, and the workbench in a tab.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const DIST = process.env.DIST ?? inProject("dist");
const PROGRAM = process.env.BRICKLAB ?? inProject("target/debug/bricklab");

// Software rendering on a busy machine is slow.
const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

const scratch = mkdtempSync(join(tmpdir(), "bricklab-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

// Writes a file, and returns its path.
export function inScratch(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

// What a command of the desktop program prints.
export const desktop = (...args) => execFileSync(PROGRAM, args, { encoding: "utf8", maxBuffer: Infinity });

// Serves dist/ deep in a path, with no headers but a page's type. `routes` adds pages by their path.
export async function serve(routes = {}) {
  const server = createServer(({ url }, response) => {
    const name = url.endsWith("/") ? "index.html" : basename(url);
    try {
      const body = routes[url] ?? readFileSync(join(DIST, name));
      response.writeHead(200, name.endsWith(".html") ? { "Content-Type": "text/html" } : {}).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return `http://127.0.0.1:${server.address().port}/year-9/physics/`;
}

export const launch = (...args) =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...args],
  });

// A browser profile of its own. Closing it fails the test if anything was logged as an error, or asked of another site.
export async function profile(browser, test, site, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 650 }, ...options });
  const faults = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("console", (message) => {
    if (message.type() === "error" || /GL_INVALID|INVALID_[A-Z]+:/.test(message.text())) faults.push(message.text());
  });
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    if (request.url().startsWith("http") && new URL(request.url()).port !== new URL(site).port) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export class Workbench {
  static async open(context, address) {
    const tab = await context.newPage();
    await tab.goto(address);
    return new Workbench(tab).started();
  }

  // `frame` is the part of the tab that holds the workbench, at its top left.
  constructor(tab, frame = tab) {
    Object.assign(this, { tab, frame });
  }

  async started() {
    await this.frame.waitForSelector("main[hidden], progress[hidden]", { state: "attached" });
    assert.ok(await this.frame.isHidden("main"), await this.frame.textContent("main"));
    await this.frames();
    return this;
  }

  // Waits until what was done so far has been drawn.
  async frames(count = 3) {
    await this.frame.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) {
        wasm_bindgen.list_widgets();
        await new Promise(requestAnimationFrame);
      }
    }, count);
  }

  async widgets(pattern, role) {
    const all = await this.frame.evaluate(() => page.widgets);
    const fits = (text) => typeof text === "string" && (pattern.test?.(text) ?? text === pattern);
    return all.filter((it) => (fits(it.label) || fits(it.value)) && (!role || it.role === role));
  }

  // Waits for it.
  async widget(pattern, role) {
    for (const end = Date.now() + PATIENCE; Date.now() < end; await this.frames(1)) {
      const found = (await this.widgets(pattern, role)).at(-1);
      if (found) return found;
    }
    assert.fail(`no ${pattern} among: ${(await this.widgets(/./)).map((it) => it.label ?? it.value).join(" | ")}`);
  }

  // `along` is a share of its width.
  async place(pattern, role, along = 0.5) {
    await this.widget(pattern, role);
    await this.frames();
    const [left, top, right, bottom] = (await this.widget(pattern, role)).rect;
    return [left + along * (right - left), (top + bottom) / 2];
  }

  async click(...widget) {
    await this.tab.mouse.move(...(await this.place(...widget)));
    await this.frames(1);
    await this.tab.mouse.down();
    await this.tab.mouse.up();
    await this.frames();
  }

  async tap(...widget) {
    await this.tab.touchscreen.tap(...(await this.place(...widget)));
    await this.frames();
  }

  async press(keys) {
    await this.tab.keyboard.press(keys);
    await this.frames();
  }

  async type(field, text) {
    await this.click(field, "TextInput");
    await this.press("Control+a");
    await this.tab.keyboard.type(text);
    await this.press("Enter");
  }

  async menu(...items) {
    for (const item of items) await this.click(item, "Button");
  }

  // The path of the file that `action` downloads.
  async download(action) {
    const [download] = await Promise.all([this.tab.waitForEvent("download"), action()]);
    const path = join(mkdtempSync(join(scratch, "download-")), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  // The text of the document as Save writes it.
  async saved() {
    return readFileSync(await this.download(() => this.press("Control+s")), "utf8");
  }

  async pick(path) {
    const [picker] = await Promise.all([this.tab.waitForEvent("filechooser"), this.press("Control+o")]);
    await picker.setFiles(path);
    await this.frames();
  }

  async drop(name, text) {
    await this.frame.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, text]);
    await this.frames();
  }

  async titled(text) {
    const fail = async () => assert.fail(`the title is ${await this.frame.title()}`);
    await this.frame.waitForFunction((text) => document.title.includes(text), text).catch(fail);
  }
}
