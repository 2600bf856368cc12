//! Times `check` and `serde_json` on the standard input, and prints the best of each in milliseconds.

use std::hint::black_box;
use std::time::Instant;

fn time<T>(work: impl Fn() -> T) -> f64 {
    const RUNS: u32 = 50;
    let start = Instant::now();
    for _ in 0..RUNS {
        black_box(work());
    }
    start.elapsed().as_secs_f64() * 1000.0 / f64::from(RUNS)
}

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..30 {
        ours = ours.min(time(|| toolvet::check(&text, &toolvet::Options::default())));
        theirs = theirs.min(time(|| serde_json::from_str::<serde_json::Value>(&text)));
    }
    println!("[{ours}, {theirs}]");
    Ok(())
}
