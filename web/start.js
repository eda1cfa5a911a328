// Loads the program, and keeps it on a canvas that works.

(async () => {
  const [cover, progress, status] = ["main", "progress", "[role=status]"].map((it) => document.querySelector(it));
  const say = (text) => {
    cover.hidden = false;
    progress.hidden = true;
    status.textContent = text;
  };
  const embedded = (id) => Uint8Array.from(atob(document.getElementById(id).textContent), (it) => it.charCodeAt(0));

  async function fetchProgram() {
    const { textContent, dataset } = document.getElementById("program");
    if (textContent) return new Blob([embedded("program")]).stream();
    if (location.protocol === "file:") {
      throw Error("This page must come from a web server. For one that opens from disk, use Save as a web page.");
    }
    const response = await fetch(dataset.src).catch(() => {
      throw Error("Its program could not be downloaded. Check the connection, and reload the page.");
    });
    if (!response.ok) throw Error(`The server does not have ${dataset.src}. Reload the page to try again.`);
    const count = (chunk, output) => {
      progress.value += chunk.length;
      output.enqueue(chunk);
    };
    return response.body.pipeThrough(new TransformStream({ transform: count, flush: () => performance.mark("downloaded") }));
  }

  function newCanvas() {
    const canvas = document.createElement("canvas");
    // The viewport has samples of its own, and egui smooths its own edges.
    if (!canvas.getContext("webgl2", { antialias: false, depth: false, alpha: false })) return null;
    document.querySelector("canvas")?.remove();
    canvas.addEventListener("webglcontextlost", () => {
      wasm_bindgen.stop();
      say("The graphics driver was reset. Your work is kept, and comes back as soon as the browser can draw.");
      resume();
    });
    return document.body.appendChild(canvas);
  }

  async function run(canvas) {
    await wasm_bindgen.start(canvas, new TextDecoder().decode(embedded("document")), location.hash);
    // In a frame, that would take the keys from the page around it.
    if (self === top) canvas.focus();
  }

  function resume() {
    const canvas = newCanvas();
    canvas ? run(canvas) : setTimeout(resume, 1000);
  }

  try {
    status.textContent = "Loading…";
    progress.hidden = false;
    const canvas = newCanvas();
    if (!canvas) throw Error("It needs WebGL 2, which this browser lacks or has switched off.");
    if (!self.WebAssembly || !self.DecompressionStream) throw Error("It needs a browser from 2023 or later.");
    const [packed, kept] = (await fetchProgram()).tee();
    const headers = { "Content-Type": "application/wasm" };
    const unpacked = new Response(packed.pipeThrough(new DecompressionStream("gzip")), { headers });
    await wasm_bindgen({ module_or_path: unpacked });
    page.program = new Uint8Array(await new Response(kept).arrayBuffer());
    await run(canvas);
  } catch (error) {
    return say(`Bricklab cannot start. ${error.message ?? error}`);
  }

  addEventListener("hashchange", () => location.hash && wasm_bindgen.open_link(location.hash));
  document.addEventListener("visibilitychange", () => wasm_bindgen.keep_unsaved_work());
  addEventListener("beforeunload", (event) => {
    wasm_bindgen.keep_unsaved_work();
    if (page.lacksCopy()) event.preventDefault();
  });
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) say("Bricklab has stopped. Reload the page: it will offer back any unsaved work.");
  });
  // eframe would take each finger for a mouse as well, and a pinch for a click. It keeps the first finger's release,
  // during which alone a phone lets it bring up the keyboard.
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && event.stopPropagation(), true);
  addEventListener("pointerup", (event) => event.isPrimary || event.stopPropagation(), true);
  // Bricklab's own shortcuts, which would also reload the page, bookmark it and so on.
  const keepShortcut = (event) => {
    const keys = event.ctrlKey || event.metaKey ? ["b", "d", "e", "m", "y"] : ["F1", "F5"];
    if (keys.includes(event.key)) event.preventDefault();
  };
  addEventListener("keydown", keepShortcut, true);
})();
