// What the program asks of the browser. `src/platform/web/page.rs` declares the same functions.

const page = (() => {
  // As it was served, before anything is added to it.
  const pristine = document.documentElement.cloneNode(true);
  const tab = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const otherTabs = new Set();
  const keysNotStored = new Set();

  // A copy of unsaved work is orphaned if its tab does not answer. The answers come in while the program loads.
  const tabs = new BroadcastChannel("bricklab");
  tabs.onmessage = ({ data }) => {
    otherTabs.add(data.tab);
    if (data.isNew) tabs.postMessage({ tab });
  };
  tabs.postMessage({ tab, isNew: true });

  // Local storage throws when it is full, and in some frames and private windows.
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  };

  const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

  return {
    // The packed program, once it is loaded.
    program: null,
    // The label and place of each widget, while `wasm_bindgen.list_widgets()` asks for them.
    widgets: [],

    // Resolves after the browser has had its turn. A timer would be slowed to once a second in a hidden tab.
    nextTask: () =>
      new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(port1.close());
        port2.postMessage(null);
      }),

    // Resolves to the file, or to nothing after Cancel.
    pickFile: () =>
      new Promise((resolve) => {
        const input = Object.assign(document.createElement("input"), { type: "file" });
        input.onchange = input.oncancel = () => resolve(input.files[0]);
        input.click();
      }),

    download(name, bytes) {
      // With no type, some browsers would add ".txt" to the name.
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 600_000);
    },

    // This page, with the program and a document inside it. In Base64, no text of the document can become markup.
    withDocument(bytes) {
      const html = pristine.cloneNode(true);
      html.querySelector("#program").textContent = toBase64(page.program);
      html.querySelector("#document").textContent = toBase64(bytes);
      return `<!doctype html>\n${html.outerHTML}`;
    },

    stored: (key) => withStorage((storage) => storage.getItem(key)) ?? undefined,

    // Returns whether it was stored.
    store(key, text) {
      keysNotStored.add(key);
      return withStorage((storage) => (storage.setItem(key, text), keysNotStored.delete(key))) ?? false;
    },

    unstore(key) {
      keysNotStored.delete(key);
      withStorage((storage) => storage.removeItem(key));
    },

    // Whether leaving now would lose unsaved work.
    lacksCopy: () => [...keysNotStored].some((key) => key.includes(tab)),

    ownCopy: (folder) => `${folder}/${tab}`,

    // Newest first.
    orphanedCopies: (folder) =>
      (withStorage(Object.keys) ?? [])
        .filter((key) => key.startsWith(`${folder}/`) && !otherTabs.has(key.slice(folder.length + 1)))
        .sort()
        .reverse(),

    // A page on disk has no address that others could open.
    site: () => (location.protocol.startsWith("http") ? location.href.split("#")[0] : undefined),

    prefersReducedMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,

    setTitle: (title) => (document.title = title),

    // A frame may not be allowed it, and an iPhone has none. Present then fills what there is.
    setFullScreen(on) {
      const change = on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
      change?.catch(() => {});
    },

    // `navigator.clipboard` is missing on plain http, and refused in another site's frame.
    copy(text) {
      const fill = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
        event.stopImmediatePropagation();
      };
      const withCommand = () => {
        addEventListener("copy", fill, true);
        document.execCommand("copy");
        removeEventListener("copy", fill, true);
      };
      navigator.clipboard ? navigator.clipboard.writeText(text).catch(withCommand) : withCommand();
    },

    // Unlike asking for an error, this does not wait for the GPU.
    contextIsLost: () => document.querySelector("canvas").getContext("webgl2").isContextLost(),

    // After each frame.
    drawn(widgets) {
      if (widgets) page.widgets = JSON.parse(widgets);
      const cover = document.querySelector("main");
      if (!cover.hidden) performance.mark("first frame");
      cover.hidden = true;
    },
  };
})();
