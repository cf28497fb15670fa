//! The library's entry points, for a worker of the page.

use oddsmith::playground;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(share: f64);
}

#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    playground::answer(request, |progress| progress.share().into_iter().for_each(tell_progress))
}

#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    playground::decode(bytes)
}
