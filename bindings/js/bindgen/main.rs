//! Writes the JavaScript glue for a WebAssembly file: `minegrid-bindgen FILE FOLDER`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, file, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("give a file and a folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(file).out_name("native").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).generate(folder)?)
}
