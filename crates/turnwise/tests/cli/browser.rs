//! The replay page in a real browser. The tests themselves are in `crates/replay/browser`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use turnwise_runner::testing::skip;

#[test]
fn the_page_works_in_chromium() {
    let replay = Path::new(env!("CARGO_MANIFEST_DIR")).join("../replay");
    let browsers = env::var("CHROMIUM").into_iter();
    let mut browsers = browsers.chain(["chromium", "chromium-browser"].map(String::from));
    let chromium = browsers.find_map(|name| which::which(name).ok());
    let has_packages = replay.join("node_modules/playwright-core").exists();
    let (Ok(node), Some(chromium), true) = (which::which("node"), chromium, has_packages) else {
        return skip("the browser tests need node, chromium, and `npm ci` in crates/replay");
    };
    let files = fs::read_dir(replay.join("browser")).unwrap().map(|entry| entry.unwrap().path());
    let output = Command::new(node)
        .args(["--test", "--test-reporter=spec"])
        .args(files.filter(|file| file.to_string_lossy().ends_with(".test.js")))
        .env("TURNWISE", env!("CARGO_BIN_EXE_turnwise"))
        .env("CHROMIUM", chromium)
        .output()
        .unwrap();
    let [report, errors] = [&output.stdout, &output.stderr].map(|b| String::from_utf8_lossy(b));
    assert!(output.status.success() && !report.contains("pass 0"), "{report}{errors}");
}
