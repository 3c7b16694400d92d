//! Pages and sheets replace only what we made, and only as we left it.

use std::fs;

use turnwise_runner::require;

use crate::program::{Desk, Ran};

fn check_class(desk: &Desk) -> Ran {
    desk.run(&["stress", "class", "--against=right.py", "--input=n: 1..2", "--html=r.html"])
}

fn class() -> Desk {
    let code = "print(input())";
    Desk::with(&["right.py", "class/kim.py", "class/lee.py", "class/park.py"].map(|it| (it, code)))
}

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn an_edited_page_is_set_aside_and_an_untouched_one_is_replaced() {
    let desk = Desk::with(&[("in", "1\n1\n")]);
    let explain = || desk.run(&["explain", "balloons", "in", "--html", "r.html"]);
    explain().output();
    explain().output();
    assert_eq!(names(&desk, ""), ["in", "r.html"]);
    let edited = desk.read("r.html").replace("<body>", "<body>Well done");
    desk.write("r.html", &edited);
    assert!(explain().stderr.contains("r.html.bak"));
    assert!(desk.read("r.html.bak") == edited && desk.read("r.html") != edited);
}

#[test]
fn outdated_pages_leave_a_classs_folder_and_nothing_else_does() {
    require!("py");
    let desk = class();
    check_class(&desk).output();
    let edited = desk.read("r-pages/lee.html") + "See me";
    desk.write("r-pages/lee.html", &edited);
    desk.write("r-pages/Park.html", "The teacher's own");
    for student in ["kim", "lee"] {
        fs::remove_file(desk.path(&format!("class/{student}.py"))).unwrap();
    }
    check_class(&desk).output();
    assert_eq!(
        names(&desk, "r-pages").iter().map(|it| it.to_lowercase()).collect::<Vec<_>>(),
        ["park.html", "park-2.html"]
    );
    assert_eq!(desk.read("r-pages/Park.html"), "The teacher's own");
    assert_eq!((names(&desk, "r-pages.bak").len(), desk.read("r-pages.bak/lee.html")), (1, edited));
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn no_link_in_a_classs_pages_is_followed() {
    require!("py");
    let desk = class();
    check_class(&desk).output();
    fs::rename(desk.path("r-pages"), desk.path("kept")).unwrap();
    let page = desk.read("kept/kim.html");
    desk.write("class/kim.py", "print(0)");
    std::os::unix::fs::symlink("kept", desk.path("r-pages")).unwrap();
    assert!(check_class(&desk).stderr.contains("is a link"));
    fs::remove_file(desk.path("r-pages")).unwrap();
    fs::create_dir(desk.path("r-pages")).unwrap();
    std::os::unix::fs::symlink("../kept/kim.html", desk.path("r-pages/kim.html")).unwrap();
    assert_eq!(check_class(&desk).status, 1);
    assert!(desk.read("kept/kim.html") == page && desk.path("r-pages/kim-2.html").is_file());
}
