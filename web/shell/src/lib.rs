//! The core as a wasm module. Requests and responses are JSON, as `src/app/protocol.rs` has them.

mod check;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
#[derive(Default)]
pub struct Core(gridplay::app::App);

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Hands over a file for the next `decode` request.
    pub fn offer(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.offer(name, bytes);
    }

    pub fn answer(&mut self, request: &str) -> String {
        self.0.answer(request)
    }
}
