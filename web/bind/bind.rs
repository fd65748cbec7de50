//! `bind MODULE FOLDER` writes a compiled module into the folder, with the script and the types that it needs.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder] = [1, 2].map(|place| std::env::args_os().nth(place).ok_or("usage: bind MODULE FOLDER"));
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module?).web(true)?.typescript(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder?)?)
}
