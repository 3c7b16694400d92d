//! The pages in real browsers. The tests themselves are in `crates/page/browser`.

use std::env;
use std::path::Path;
use std::process::Command;

use turnwise_runner::require;
use turnwise_runner::testing::skip;

#[test]
#[ignore = "slow"]
fn the_pages_work_in_chromium() {
    run_in("CHROMIUM", ["chromium", "chromium-browser"]);
}

#[test]
#[ignore = "slow"]
fn the_pages_work_in_firefox() {
    run_in("FIREFOX", ["firefox-esr", "firefox"]);
}

/// The `variable` may name the browser, and tells the tests which it is.
fn run_in(variable: &str, names: [&str; 2]) {
    require!("py");
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../page");
    let mut names = env::var(variable).into_iter().chain(names.map(String::from));
    let browser = names.find_map(|name| which::which(name).ok());
    let has_packages = page.join("node_modules/playwright-core").exists();
    let (Ok(node), Some(browser), true) = (which::which("node"), browser, has_packages) else {
        skip("the browser tests need node, the browser, and `npm ci` in crates/page");
    };
    let output = Command::new(node)
        .args(["--test", "--test-reporter=spec"])
        .arg(page.join("browser/all.test.js"))
        .env("TURNWISE", env!("CARGO_BIN_EXE_turnwise"))
        .env_remove("FIREFOX")
        .env(variable, browser)
        .output()
        .unwrap();
    let [report, errors] = [&output.stdout, &output.stderr].map(|b| String::from_utf8_lossy(b));
    assert!(output.status.success() && !report.contains("pass 0"), "{report}{errors}");
}
