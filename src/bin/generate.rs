//! Writes the files that are generated from the Rust source. With `--check`, fails if any is stale.

use std::path::Path;
use std::process::ExitCode;

fn main() -> std::io::Result<ExitCode> {
    let is_check = std::env::args().any(|argument| argument == "--check");
    let mut code = ExitCode::SUCCESS;
    for (name, content) in toolvet::generate::files() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        if !is_check {
            std::fs::write(path, content)?;
        } else if std::fs::read_to_string(path).ok() != Some(content) {
            eprintln!("{name} is stale: run `npm run generate`");
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}
