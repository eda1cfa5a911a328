//! The object `page` of `web/page.js`, where each function is described.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    #[wasm_bindgen(js_name = nextTask)]
    pub async fn next_task();

    #[wasm_bindgen(js_name = pickFile)]
    pub async fn pick_file() -> JsValue;
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = withDocument)]
    pub fn with_document(text: &[u8]) -> String;

    pub fn stored(key: &str) -> Option<String>;
    pub fn store(key: &str, text: &str) -> bool;
    pub fn unstore(key: &str);
    #[wasm_bindgen(js_name = ownCopy)]
    pub fn own_copy(folder: &str) -> String;
    #[wasm_bindgen(js_name = orphanedCopies)]
    pub fn orphaned_copies(folder: &str) -> Vec<String>;

    pub fn site() -> Option<String>;
    #[wasm_bindgen(js_name = prefersReducedMotion)]
    pub fn prefers_reduced_motion() -> bool;
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(on: bool);
    #[wasm_bindgen(js_name = contextIsLost)]
    pub fn context_is_lost() -> bool;
    pub fn copy(text: &str);
    pub fn drawn(widgets: Option<String>);
}
