//! Runs every `console` block of the manual. In the output shown, `…` stands for any text. A
//! command must exit with 0, unless it ends in a comment such as `# exit 1`.

#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use turnwise_runner::require;

fn matches(shown: &str, printed: &str) -> bool {
    let mut pieces = shown.split('…').map(str::trim);
    let first = pieces.next().unwrap_or_default();
    let mut rest = printed.trim().strip_prefix(first);
    for piece in pieces {
        rest = rest.and_then(|rest| {
            if piece.is_empty() { Some("") } else { Some(rest.split_once(piece)?.1) }
        });
    }
    rest.is_some_and(|rest| rest.is_empty() || shown.contains('…'))
}

#[test]
#[ignore = "slow"]
fn the_commands_in_the_docs_print_what_the_docs_show() {
    require!("java", "py", "cpp");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs =
        walkdir::WalkDir::new(root.join("docs")).into_iter().map(|it| it.unwrap().into_path());
    let pages = docs.chain(["README.md", "README.ko.md"].map(|name| root.join(name)));
    let program = Path::new(env!("CARGO_BIN_EXE_turnwise"));
    let path =
        format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut commands = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(root.join("examples"), folder.path().join("examples")).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let example = example.replace("\\\n", "");
            let (line, shown) = example.split_once('\n').unwrap_or((&example, ""));
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(&folder);
            let output = shell
                .env("PATH", &path)
                .env("XDG_DATA_HOME", folder.path())
                .env("LC_ALL", "C.UTF-8")
                .env_remove("LANGUAGE")
                .output()
                .unwrap();
            let printed = String::from_utf8_lossy(&output.stdout);
            assert!(matches(shown, &printed), "{page:?}\n$ {line}\n{printed}");
            let status = line.split_once("# exit ").map_or(0, |it| it.1.parse().unwrap());
            assert_eq!(output.status.code(), Some(status), "{page:?}\n$ {line}\n{printed}");
            commands += 1;
        }
    }
    assert!(commands > 10);
}
