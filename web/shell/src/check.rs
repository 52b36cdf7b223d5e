//! "Check a solution" as part of the wasm module. `web/app/check/worker.ts` is on the other side.

use std::rc::Rc;
use std::time::Duration;

use gridplay::app::check;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    pub type Browser;

    #[wasm_bindgen(method, js_name = ask)]
    fn ask_quickjs(this: &Browser, host: Host, question: &str) -> String;

    #[wasm_bindgen(method, js_name = progress)]
    fn show_progress(this: &Browser, done: usize, total: usize, name: &str);

    #[wasm_bindgen(method, js_name = marked)]
    fn hand_over(this: &Browser, mark: &str);

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

impl check::Browser for Browser {
    fn ask(&self, host: Rc<check::Host>, question: &str) -> String {
        self.ask_quickjs(Host(host), question)
    }

    fn progress(&self, done: usize, total: usize, name: &str) {
        self.show_progress(done, total, name);
    }

    fn marked(&self, mark: &str) {
        self.hand_over(mark);
    }

    fn clock() -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }
}

#[wasm_bindgen]
pub struct Checker(check::Checker, Browser);

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn new(browser: Browser) -> Self {
        Self(check::Checker::default(), browser)
    }

    pub fn offer(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.offer(path, bytes);
    }

    pub fn take(&mut self, event: &str) {
        self.0.take(event);
    }

    pub fn answer(&mut self, request: &str) -> String {
        self.0.answer(request, &self.1)
    }
}

/// `Host` in `web/app/check/quickjs.ts`.
#[wasm_bindgen]
pub struct Host(Rc<check::Host>);

#[wasm_bindgen]
impl Host {
    pub fn runner(&self) -> String {
        check::Host::RUNNER.into()
    }

    pub fn library(&self, name: &str) -> String {
        check::Host::library(name).into()
    }

    pub fn source(&self, file: &str) -> Result<String, String> {
        self.0.source(file)
    }

    pub fn resolve(&self, from: &str, wanted: &str) -> Option<String> {
        self.0.resolve(from, wanted)
    }

    pub fn charge(&self, work: f64, calls: u32, operations: u32) -> bool {
        self.0.charge(work, calls, operations)
    }

    pub fn poll(&self) -> bool {
        self.0.poll()
    }

    pub fn print(&self, text: &str) -> bool {
        self.0.print(text)
    }

    #[wasm_bindgen(js_name = noteLacking)]
    pub fn note_lacking(&self, what: &str) {
        self.0.note_lacking(what);
    }

    #[wasm_bindgen(js_name = noteStandIn)]
    pub fn note_stand_in(&self) {
        self.0.note_stand_in();
    }

    #[wasm_bindgen(js_name = noteOverflow)]
    pub fn note_overflow(&self) {
        self.0.note_overflow();
    }

    #[wasm_bindgen(js_name = noteLoaded)]
    pub fn note_loaded(&self) {
        self.0.note_loaded();
    }
}
