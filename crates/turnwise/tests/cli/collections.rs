//! Adding, finding in, updating and removing collections.

// Elsewhere, no variable moves the data folder.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::program::{Ran, command, finish};

struct User(TempDir);

impl User {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, line: &str) -> Ran {
        let mut command = command(&line.split(' ').collect::<Vec<_>>());
        finish(command.current_dir(self.0.path()).env("XDG_DATA_HOME", self.path("data")))
    }

    fn problem(&self, folder: &str, title: &str) {
        fs::create_dir_all(self.path(folder)).unwrap();
        fs::write(self.path(folder).join("metadata.yaml"), format!("title: {title}")).unwrap();
    }

    fn title_of(&self, name: &str) -> serde_json::Value {
        self.run(&format!("problems {name} --json")).json()["title"].clone()
    }

    fn clones(&self) -> usize {
        fs::read_dir(self.path("data/turnwise/collections/clones")).unwrap().count()
    }
}

fn commit(repository: &Path) {
    for line in [
        "init -q",
        "add -A",
        "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm t",
    ] {
        assert!(
            Command::new("git")
                .args(line.split(' '))
                .current_dir(repository)
                .status()
                .unwrap()
                .success()
        );
    }
}

#[test]
fn a_problem_is_found_by_number_or_title_and_a_built_in_one_comes_first() {
    let user = User::new();
    assert!(user.run("check 1753 a.py").refusal().contains("turnwise collections add"));
    for (id, title) in [
        ("boj/1753", "최단 경로"),
        ("boj/2346", "Copy"),
        ("boj/7", "Twin"),
        ("boj/8", "Twin"),
        ("koi/2019/1", "A.c"),
    ] {
        user.problem(&format!("mine/testcase/{id}"), title);
    }
    assert!(user.run("collections add mine").output().contains("mine has 5 problems"));
    // A folder of the learner's own may have the same name.
    fs::create_dir(user.path("1753")).unwrap();
    for name in ["1753", "boj-1753", "boj/1753", "최단경로", "https://www.acmicpc.net/problem/1753"]
    {
        assert_eq!(user.title_of(name), "최단 경로", "{name}");
    }
    assert_eq!([user.title_of("koi/2019/1"), user.title_of("a.c")], ["A.c"; 2]);
    assert_ne!(user.title_of("2346"), "Copy");
    assert!(user.run("problems twin").refusal().contains("boj/8  Twin"));
    assert!(user.run("check 1753 a.py").refusal().contains("no solution named correct"));
    assert!(user.run("problems 9").refusal().contains("none of your collections"));
    fs::write(user.path("data/turnwise/collections/damaged.json"), "{").unwrap();
    user.problem("mine/testcase/boj/9", "New");
    assert_eq!(user.title_of("9"), "New");
    let ids = |words: &str| {
        let found = user.run(&format!("problems --json --search {words}")).json();
        Vec::from_iter(
            found.as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(
        [ids("경로 최단"), ids("175"), ids("풍선"), ids("2346")],
        [["boj/1753"], ["boj/1753"], ["boj-2346"], ["boj-2346"]]
    );
    assert_eq!(ids("TWIN"), ["boj/7", "boj/8"]);
}

#[test]
fn removing_never_deletes_a_folder_that_the_user_named() {
    let user = User::new();
    user.problem("mine/1", "One");
    user.problem("other/mine/2", "Two");
    for folder in ["mine", "./mine/", "other/mine"] {
        user.run(&format!("collections add {folder}")).output();
    }
    let list = user.run("collections list --json").json();
    assert_eq!(
        [&list[0]["name"], &list[1]["name"], &list[2]],
        [&"mine".into(), &"mine-2".into(), &serde_json::Value::Null]
    );
    assert!(user.run("collections remove mien").refusal().contains("did you mean 'mine'"));
    assert!(user.run("collections add data").refusal().contains("no problem folder"));
    user.run("collections remove mine").output();
    user.run("collections remove other/mine").output();
    assert!(
        user.path("mine/1/metadata.yaml").exists()
            && user.path("other/mine/2/metadata.yaml").exists()
    );
    assert!(user.run("collections").output().contains("no collection yet"));
}

#[test]
fn a_clone_is_replaced_whole_or_not_at_all() {
    let user = User::new();
    user.problem("origin/testcase/boj/1", "Old");
    commit(&user.path("origin"));
    user.run(&format!("collections add file://{}", user.path("origin").display())).output();
    user.problem("origin/testcase/boj/1", "New");
    commit(&user.path("origin"));
    // What an interrupted update leaves behind, and then an update that fails.
    user.problem("data/turnwise/collections/clones/half/testcase/boj/1", "Half");
    fs::rename(user.path("origin"), user.path("away")).unwrap();
    assert!(user.run("collections update").refusal().contains("nothing was changed"));
    assert_eq!((user.title_of("1"), user.clones()), ("Old".into(), 1));
    fs::rename(user.path("away"), user.path("origin")).unwrap();
    user.run("collections update origin").output();
    assert_eq!((user.title_of("1"), user.clones()), ("New".into(), 1));
    user.run("collections remove origin").output();
    assert!(user.clones() == 0 && user.path("origin/testcase/boj/1").exists());
}
