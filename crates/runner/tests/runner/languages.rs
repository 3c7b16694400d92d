//! Each language runs, recurses deeply, and reports its compile errors.

use turnwise_runner::{BuildError, Program, Source, require};

use crate::{LIMITS, MB, build, output, run, try_build};

/// `code` prints the depth that it is given, by recursing that deep. `broken` is wrong on line 2.
fn check(name: &str, language: &str, code: &str, broken: &str) {
    let program = build(name, code);
    assert_eq!(program.language(), Some(language));
    assert!(program.notes().is_empty());
    let shallow = run(&program, "3\n");
    assert_eq!((output(&shallow), shallow.fresh), ("3", true));
    assert!(shallow.memory < 8 * MB, "{shallow:?}");
    let deep = if cfg!(windows) && name.ends_with(".js") { "50000" } else { "300000" };
    assert_eq!(output(&run(&program, deep)), deep);

    let mut runner = program.runner();
    for depth in (1..12).rev().map(|depth| depth.to_string()) {
        assert_eq!(output(&runner.run(depth.as_bytes(), &LIMITS).unwrap()), depth);
    }

    let Err(BuildError::DoesNotCompile { output, hint: None }) = try_build(name, broken) else {
        panic!("{name} must not compile");
    };
    let places = [format!("{name}:2"), format!("\"{name}\", line 2")];
    assert!(places.iter().any(|place| output.contains(place)), "{output}");
    assert!(!output.contains("turnwise") && !output.contains("Main."), "{output}");
}

const C: &str = r#"#include <stdio.h>
    int down(int n) { volatile char frame[400]; frame[0] = 1; return n ? down(n - 1) + frame[0] : 0; }
    #ifdef ONLINE_JUDGE
    int main() { int n; scanf("%d", &n); printf("%d\n", down(n)); }
    #endif"#;

#[test]
fn c() {
    require!("c");
    check("내 풀이.c", "C", C, "int main() {\n return missing; }");
}

#[test]
fn cpp() {
    require!("cpp");
    check("내 풀이.CPP", "C++", C, "int main() {\n return missing; }");
}

#[test]
fn cpp_of_either_standard() {
    require!("cpp");
    let newest = "#include <string>\nint main() { return !std::string(\"ab\").contains(\"b\"); }";
    assert_eq!(output(&run(&build("a.cpp", newest), "")), "");
    let missing = try_build("a.cpp", "#include <boost/no_such.hpp>\nint main() {}").unwrap_err();
    assert!(matches!(missing, BuildError::CannotTry(_)) && missing.to_string().contains("Boost"));
    let old = "#include <iostream>\nint main() { int concept = 17; std::cout << concept; }";
    let new =
        "#include <iostream>\nconsteval int f() { return 20; } int main() { std::cout << f(); }";
    assert_eq!(output(&run(&build("old.cpp", old), "")), "17");
    assert_eq!(output(&run(&build("new.cc", new), "")), "20");
}

#[test]
fn an_f_string_is_not_blamed_for_an_older_python() {
    require!("py");
    for newer in [r#"print(f"{"a" * 2}")"#, r#"print(f"{'\n'.join('ab')}")"#] {
        let refusal = try_build("a.py", newer).err();
        assert!(refusal.is_none_or(|it| it.to_string().contains("needs Python 3.12")), "{newer}");
    }
    let broken = try_build("a.py", r#"print(f"{1 +}")"#).unwrap_err();
    assert!(matches!(broken, BuildError::DoesNotCompile { .. }));
}

#[test]
#[ignore = "slow"]
fn the_precompiled_header_changes_nothing() {
    require!("cpp");
    let code = "#include <bits/stdc++.h>\n#include <bits/stdc++.h>
        int main() { std::cout << std::gcd(4, 6); }";
    // The first build leaves the header in the cache.
    for _ in 0..2 {
        assert_eq!(output(&run(&build("a.cpp", code), "")), "2");
    }
    let error = try_build("a.cpp", "#include <bits/stdc++.h>\nint clock; int main() {}");
    let error = error.expect_err("the name is taken").to_string();
    assert!(error.contains("a.cpp:2") && !error.contains("turnwise"), "{error}");
}

#[test]
fn java() {
    require!("java");
    let code = r#"public class Main {
        static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
        public static void main(String[] args) {
            if (System.getProperty("ONLINE_JUDGE") == null) return;
            System.out.println(down(new java.util.Scanner(System.in).nextInt()));
        } }"#;
    check("내 풀이.java", "Java", code, "public class Other {\n int x = missing; }");
}

const PYTHON: &str = "import sys
sys.setrecursionlimit(10**6)
def down(n): return down(n - 1) + 1 if n else 0
print(down(int(input())))";

#[test]
fn python() {
    require!("py");
    check("내 풀이.py", "Python", PYTHON, "print(1)\nprint(2))");
}

#[test]
fn javascript() {
    require!("js");
    let code = "const down = (n) => n ? down(n - 1) + 1 : 0;
        const path = process.platform === 'linux' ? '/dev/stdin' : 'input.txt';
        console.log(down(Number(require('fs').readFileSync(path).toString())));";
    check("내 풀이.js", "JavaScript", code, "let a;\nlet a;");
}

#[test]
fn rust() {
    require!("rs");
    let code = r#"fn down(n: u32) -> u32 {
            let frame = [1u32; 50];
            if n == 0 { 0 } else { down(n - 1) + std::hint::black_box(&frame)[0] }
        }
        fn main() {
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            println!("{}", down(input.trim().parse().unwrap()));
        }"#;
    check("내 풀이.rs", "Rust", code, "fn main() {\n missing(); }");
}

#[test]
fn go() {
    require!("go");
    let code = r#"package main
        import "fmt"
        func down(n int) int { if n == 0 { return 0 }; return down(n-1) + 1 }
        func main() { var n int; fmt.Scan(&n); fmt.Println(down(n)) }"#;
    check("내 풀이.go", "Go", code, "package main\nfunc main() { missing() }");
}

#[test]
#[ignore = "slow"]
fn kotlin() {
    require!("kt");
    let code = "package boj
        fun down(n: Int): Int = if (n == 0) 0 else down(n - 1) + 1
        fun main() = println(down(readLine()!!.toInt()))";
    check("내 풀이.kt", "Kotlin", code, "fun main() {\n missing() }");
}

#[test]
fn pypy() {
    require!("pypy");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.py");
    std::fs::write(&path, format!("import __pypy__\n{PYTHON}")).unwrap();
    let program = Program::build(&Source::File { path, language: Some("pypy".into()) }).unwrap();
    assert_eq!(program.language(), Some("PyPy"));
    assert_eq!(output(&run(&program, "300000")), "300000");
    let mut runner = program.runner();
    for depth in (1..12).map(|depth| depth.to_string()) {
        assert_eq!(output(&runner.run(depth.as_bytes(), &LIMITS).unwrap()), depth);
    }
}

#[test]
fn a_clash_with_a_header_is_shown_without_the_chain_of_includes() {
    require!("cpp");
    let code = "#include <iostream>\n#include <ctime>\nint clock[9];\nint main() {}";
    let Err(BuildError::DoesNotCompile { output, .. }) = try_build("a.cpp", code) else {
        panic!("`clock` is taken");
    };
    assert!(output.contains("previous") && !output.contains(" from "), "{output}");
}

#[test]
fn what_a_judges_gcc_accepts_compiles_with_any_compiler() {
    require!("c", "cpp");
    let c = r#"#include <stdio.h>
        #include <stdlib.h>
        int order(int *a, int *b) { return *a - *b; }
        int nothing() { return; }
        main() { int a[] = {2, 1}; qsort(a, 2, sizeof *a, order); printf("%d", a[strlen("")]); }"#;
    assert_eq!(output(&run(&build("a.c", c), "")), "1");
    let cpp = "#include <bits/stdc++.h>
        using namespace std;
        int main() {
            vector<int> v(3);
            random_shuffle(v.begin(), v.end());
            register int size{v.size()};
            cout << size << __gcd(4, 6) << std::__gcd(5LL, 0LL) << __lg(16);
        }";
    assert_eq!(output(&run(&build("a.cpp", cpp), "")), "3254");
}
