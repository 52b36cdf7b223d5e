//! `bindgen WASM FOLDER` writes `core.js`, `core.d.ts` and `core_bg.wasm` there.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(wasm)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
