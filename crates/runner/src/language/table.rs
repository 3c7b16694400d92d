//! The languages. `docs/languages.md` gives the reasons for the flags.

use super::{
    Calling, Language, Linking, NATIVE_HARNESS, Naming, Template, Variants, Versioning, Warm,
};
use crate::os;

pub static LANGUAGES: [&Language; 10] =
    [&C, &CPP, &JAVA, &PYTHON, &PYPY, &JAVASCRIPT, &TYPESCRIPT, &RUST, &KOTLIN, &GO];

const GCC_FLAGS: &str =
    "-O2 -w -DONLINE_JUDGE -DBOJ -fsigned-char -idirafter beside -o {executable_name}";

/// A judge's x86 processor crashes on a division by zero. Others go on, unless told not to.
const TRAP_DIVISION: &str = if cfg!(any(target_arch = "x86_64", target_arch = "x86")) {
    ""
} else {
    "-fsanitize=integer-divide-by-zero -fsanitize-undefined-trap-on-error"
};

/// Old C that a judge's GCC only warns of, and that Clang 16 and GCC 14 refuse.
const OLD_C: &str = "-fpermissive -Wno-implicit -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-return-type";

/// After the first two come the flags that make Clang and its library accept the same.
const CPP_FLAGS: &str = "-std=gnu++17 -idirafter . -Wno-narrowing -Wno-register \
    -D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE -D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS \
    -D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION";

/// POJ's compilers predate C++11, where `move` and `data` were still free names.
pub const OLD_CPP: &str = "-std=gnu++98";

const HAS_FORK_SERVER: bool = cfg!(target_os = "linux");
const FORK_SERVER: (&str, &str) = ("turnwise_host.c", include_str!("../../support/fork_server.c"));
const LINK_FORK_SERVER: &str = if HAS_FORK_SERVER { FORK_SERVER.0 } else { "" };
const FORKING_HOST: Template = &["/usr/bin/env TURNWISE_HOST=1 {executable}"];
pub const PROBE: &str = "turnwise_probe.c";
const FORKED: Option<Warm> = if HAS_FORK_SERVER {
    Some(Warm { host: FORKING_HOST, unless_it_mentions: &["fork", "spawn", "popen", "system("] })
} else {
    None
};

const C_CALLING: Calling = Calling {
    run: &["{executable}"],
    support: &[
        ("turnwise_call.h", include_str!("../../support/turnwise_call.h")),
        (NATIVE_HARNESS, include_str!("../../support/turnwise_call.c")),
    ],
    linking: Linking::Main("turnwise_main.c"),
    imports: "#include <assert.h>\n#include <ctype.h>\n#include <float.h>\n#include <limits.h>\n\
        #include <math.h>\n#include <stdbool.h>\n#include <stdint.h>\n#include <stdio.h>\n\
        #include <stdlib.h>\n#include <string.h>\n#include <time.h>\n",
    nodes: [
        include_str!("../../support/nodes/ListNode.h"),
        include_str!("../../support/nodes/TreeNode.h"),
    ],
};

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tools: &["gcc", "clang"],
    install: os::GCC_INSTALL,
    debian_package: "gcc",
    locate: (&[], ""),
    compile: &[
        "{tool} -std=gnu11",
        OLD_C,
        GCC_FLAGS,
        TRAP_DIVISION,
        os::C_FLAGS,
        "{source_name}",
        LINK_FORK_SERVER,
        "-lm",
    ],
    other_dialects: &["-std=gnu2x"],
    versioning: None,
    cache_variable: None,
    naming: Naming::Include,
    precompile: &[],
    run: &["{executable}"],
    environment: &[],
    support: &[FORK_SERVER],
    empty_program: "int main(void) { return 0; }",
    warm: FORKED,
    variants: Some(Variants {
        host: if HAS_FORK_SERVER { FORKING_HOST } else { &[] },
        run: &["{executable}"],
        support: Some((PROBE, include_str!("../../support/probe.c"))),
    }),
    calling: Some(C_CALLING),
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tools: &["g++", "clang++"],
    debian_package: "g++",
    compile: &[
        "{tool}",
        CPP_FLAGS,
        GCC_FLAGS,
        TRAP_DIVISION,
        os::C_FLAGS,
        "{source_name}",
        LINK_FORK_SERVER,
    ],
    precompile: &["{tool} -c", CPP_FLAGS, GCC_FLAGS, TRAP_DIVISION, os::C_FLAGS, "{source_name}"],
    // `2b` is C++23, by the name that older compilers know too.
    other_dialects: &["-std=gnu++20", "-std=gnu++2b", OLD_CPP],
    versioning: Some(Versioning { prefix: "C++", ask: &[], restrict: Some("-std=gnu++") }),
    support: &[("bits/stdc++.h", include_str!("../../support/stdc++.h")), FORK_SERVER],
    empty_program: "#include <iostream>\nint main() { std::cout.flush(); }",
    calling: Some(Calling {
        linking: Linking::Main("turnwise_main.cpp"),
        imports: "using namespace std;\n",
        ..C_CALLING
    }),
    ..C
};

/// The collector, its generations and the compiler threads are all fixed, since the JVM would
/// otherwise size them by the machine. Java 8 may not know the flags of the second line.
const JVM: &str = "{java} -XX:+UseSerialGC -Xms128m -Xmn64m -Xmx{heap}m -Xss256m -XX:-UsePerfData \
    -XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0 -XX:ActiveProcessorCount=1 \
    -XX:CompressedClassSpaceSize=256m -Djava.io.tmpdir=. -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
    -Dstderr.encoding=UTF-8 -Duser.language=en -Duser.country=US -DONLINE_JUDGE=1 -DBOJ=1";

const JVM_WIDE_STATE: &[&str] = &[
    "getRuntime",
    "ProcessBuilder",
    "setPropert",
    "getProperties",
    "clearProperty",
    "setDefault",
    "UncaughtException",
    "ThreadGroup",
    "setAccessible",
];

/// An edit may ask for a vast array, which a small heap refuses at once. The quick compiler alone has
/// `javac` up to speed soonest, and a method with a thousand variants is worth compiling too.
const JAVA_VARIANTS: Template = &[
    JVM,
    "-Xmx768m -XX:TieredStopAtLevel=1 -XX:-DontCompileHugeMethods -XX:-OmitStackTraceInFastThrow",
    "-XX:MaxJavaStackTraceDepth=4 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote",
    "-cp {host} turnwise.VariantHost {relative_folder} {entry}",
];

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    tools: &["javac"],
    install: "JDK (https://adoptium.net)",
    debian_package: "default-jdk",
    compile: &[
        "{tool} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData",
        "-J-Xmx{heap}m -J-XX:CompressedClassSpaceSize=256m -J-Dfile.encoding=UTF-8 -J-Dstderr.encoding=UTF-8",
        "-encoding UTF-8 -proc:none -nowarn -XDstringConcat=inline",
        "-cp . -d . {source_name}",
    ],
    other_dialects: &[],
    versioning: Some(Versioning {
        prefix: "Java ",
        ask: &["{tool} -J-XX:-UsePerfData -J-Xmx64m -J-XX:CompressedClassSpaceSize=64m -version"],
        restrict: Some("--release="),
    }),
    naming: Naming::Class,
    run: &[JVM, "-cp {relative_folder} {entry}"],
    // The locale decides whether a class file may have a Korean name.
    environment: &[
        ("LC_ALL", "C.UTF-8"),
        // Each further arena reserves 64 MB of address space.
        ("MALLOC_ARENA_MAX", "2"),
        ("JAVA_TOOL_OPTIONS", ""),
        ("JDK_JAVA_OPTIONS", ""),
        ("_JAVA_OPTIONS", ""),
    ],
    support: &[],
    empty_program: "public class Main { public static void main(String[] args) {} }",
    warm: Some(Warm {
        host: &[JVM, "-cp {host} turnwise.CaseHost {relative_folder} {entry}"],
        unless_it_mentions: JVM_WIDE_STATE,
    }),
    variants: Some(Variants { host: JAVA_VARIANTS, run: JAVA_VARIANTS, support: None }),
    calling: Some(Calling {
        run: &[JVM, "-cp {host} {entry} {relative_folder}"],
        support: &[],
        linking: Linking::ClassFiles,
        imports: "import java.util.*; import java.util.function.*; import java.util.stream.*; \
            import java.util.regex.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
            import java.math.*; import java.io.*; import java.text.*; ",
        nodes: [
            include_str!("../../support/nodes/ListNode.java"),
            include_str!("../../support/nodes/TreeNode.java"),
        ],
    }),
    ..C
};

const KOTLIN: Language = Language {
    name: "Kotlin",
    extensions: &["kt"],
    tools: &["kotlinc"],
    install: "Kotlin (https://kotlinlang.org/docs/command-line.html)",
    debian_package: "kotlin",
    versioning: None,
    naming: Naming::None,
    compile: &[
        "{tool} -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Djava.io.tmpdir=.",
        "-nowarn -include-runtime -d main.jar {source_name}",
    ],
    run: &[JVM, "-jar {relative_folder}/main.jar"],
    empty_program: "fun main(args: Array<String>) {}",
    warm: Some(Warm {
        host: &[JVM, "-cp {host} turnwise.CaseHost {relative_folder}/main.jar {entry}"],
        unless_it_mentions: JVM_WIDE_STATE,
    }),
    variants: None,
    calling: Some(Calling {
        run: &[JVM, "-cp {host} {entry} {relative_folder}/main.jar"],
        support: &[],
        linking: Linking::Appended,
        imports: "import java.util.*; import kotlin.math.*; ",
        nodes: [
            "class ListNode(var `val`: Int) { var next: ListNode? = null }\n",
            "class TreeNode(var `val`: Int) { var left: TreeNode? = null; var right: TreeNode? = null }\n",
        ],
    }),
    ..JAVA
};

/// Elsewhere than on Linux, the stack of Python's main thread is fixed when Python is linked.
const PYTHON_STACK: &str =
    if cfg!(target_os = "linux") { "" } else { "{folder}/turnwise_stack.py" };

const fn at_run_time(run: Template, support: &'static [(&'static str, &'static str)]) -> Calling {
    Calling { run, support, linking: Linking::AtRunTime, imports: "", nodes: [""; 2] }
}

const PYTHON_VARIANTS: &str = "{tool} {folder}/turnwise_variants.py {source}";

const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    tools: os::PYTHONS,
    install: "Python 3 (https://www.python.org/downloads)",
    debian_package: "python3",
    // Python 2 refuses `-I`.
    locate: (&["-ISc", "import sys; sys.stdout.buffer.write(sys.executable.encode())"], ""),
    compile: &["{tool} -S -Wignore turnwise_syntax.py"],
    other_dialects: &[],
    versioning: Some(Versioning { prefix: "Python ", ask: &["{tool} -V"], restrict: Some("") }),
    naming: Naming::PythonImport,
    cache_variable: None,
    precompile: &[],
    run: &["{tool}", PYTHON_STACK, "{source}"],
    environment: &[
        ("PYTHONHASHSEED", "0"),
        ("PYTHONUTF8", "1"),
        ("PYTHONIOENCODING", ""),
        ("PYTHONINSPECT", ""),
        ("PYTHONOPTIMIZE", ""),
        ("PYTHONUNBUFFERED", ""),
        // PyPy would size it by the processor's cache.
        ("PYPY_GC_NURSERY", "4MB"),
    ],
    support: &[
        ("turnwise_syntax.py", include_str!("../../support/syntax.py")),
        ("turnwise_stack.py", include_str!("../../support/large_stack.py")),
        ("turnwise_case.py", include_str!("../../support/turnwise_case.py")),
        ("turnwise_host.py", include_str!("../../support/fork_server.py")),
    ],
    empty_program: "",
    warm: if cfg!(unix) {
        Some(Warm {
            host: &["{tool} -S {folder}/turnwise_host.py {source}"],
            unless_it_mentions: &[
                "fork",
                "subprocess",
                "multiprocessing",
                "os.system",
                "popen",
                "__del__",
            ],
        })
    } else {
        None
    },
    variants: Some(Variants {
        host: if cfg!(unix) { &[PYTHON_VARIANTS] } else { &[] },
        run: &[PYTHON_VARIANTS, "once"],
        support: Some(("turnwise_variants.py", include_str!("../../support/variant_host.py"))),
    }),
    calling: Some(at_run_time(
        &["{tool}", PYTHON_STACK, "{folder}/turnwise_call.py {source}"],
        &[("turnwise_call.py", include_str!("../../support/turnwise_call.py"))],
    )),
};

const PYPY: Language = Language {
    name: "PyPy",
    tools: &["pypy3", "pypy"],
    install: "PyPy 3 (https://pypy.org/download.html)",
    debian_package: "pypy3",
    ..PYTHON
};

/// Optimised code has smaller frames, so with a full stack a host would pass a recursion that
/// overflows in a new process.
const NODE_HOST: &str =
    "--stack-size=16384 --require {folder}/as-on-linux.cjs {folder}/turnwise_host.cjs {source}";

const NODE_VARIANTS: &str =
    "--require {folder}/as-on-linux.cjs {folder}/turnwise_variants.cjs {source}";

const NODE_CALL: &str = "--require {folder}/as-on-linux.cjs {folder}/turnwise_call.cjs {source}";

/// JavaScript needs all but the first two.
const TYPESCRIPT_SUPPORT: [(&str, &str); 8] = [
    ("turnwise_typescript.cjs", include_str!("../../support/typescript.cjs")),
    ("turnwise_sucrase.cjs", include_str!("../../vendor/sucrase.cjs")),
    ("as-on-linux.cjs", include_str!("../../support/as-on-linux.cjs")),
    ("turnwise_case.cjs", include_str!("../../support/turnwise_case.cjs")),
    ("turnwise_host.cjs", include_str!("../../support/case_host.cjs")),
    ("turnwise_realm.cjs", include_str!("../../support/turnwise_realm.cjs")),
    ("turnwise_stdin.cjs", include_str!("../../support/turnwise_stdin.cjs")),
    ("package.json", "{}"),
];

const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    tools: &["node", "nodejs"],
    install: "Node.js (https://nodejs.org)",
    debian_package: "nodejs",
    locate: (&[], ""),
    compile: &["{tool} --check {source_name}"],
    other_dialects: &[],
    versioning: Some(Versioning { prefix: "Node.js ", ask: &["{tool} --version"], restrict: None }),
    naming: Naming::Require,
    cache_variable: None,
    precompile: &[],
    run: &["{tool}", os::NODE_FLAGS, "--require {folder}/as-on-linux.cjs {source}"],
    // Node would colour the numbers that it prints, and load certificates at each start.
    environment: &[("FORCE_COLOR", ""), ("NODE_OPTIONS", ""), ("NODE_EXTRA_CA_CERTS", "")],
    support: TYPESCRIPT_SUPPORT.split_at(2).1,
    empty_program: "console.log(require('fs').readFileSync(0).length);",
    warm: if cfg!(unix) {
        Some(Warm {
            host: &["{tool}", NODE_HOST],
            // These wait on Node's event loop, which a host does not run.
            unless_it_mentions: &["import(", "Atomics", "WebAssembly"],
        })
    } else {
        None
    },
    variants: Some(Variants {
        host: if cfg!(unix) { &["{tool}", os::NODE_FLAGS, NODE_VARIANTS] } else { &[] },
        run: &["{tool}", os::NODE_FLAGS, NODE_VARIANTS, "once"],
        support: Some(("turnwise_variants.cjs", include_str!("../../support/variant_host.cjs"))),
    }),
    calling: Some(at_run_time(
        &["{tool}", os::NODE_FLAGS, NODE_CALL],
        &[("turnwise_call.cjs", include_str!("../../support/turnwise_call.cjs"))],
    )),
};

const TYPESCRIPT: Language = Language {
    name: "TypeScript",
    extensions: &["ts"],
    compile: &["{tool} turnwise_typescript.cjs {source_name}"],
    naming: Naming::None,
    support: &TYPESCRIPT_SUPPORT,
    variants: None,
    ..JAVASCRIPT
};

const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    tools: &["rustc"],
    install: "Rust (https://rustup.rs)",
    debian_package: "rustc",
    locate: (&["--print", "sysroot"], "bin/rustc"),
    compile: &[
        "{tool} --edition=2021 -O -Awarnings --crate-name=main -o {executable_name}",
        os::RUST_FLAGS,
        "{source_name}",
    ],
    other_dialects: &[],
    naming: Naming::None,
    environment: &[("RUST_BACKTRACE", "")],
    support: &[],
    empty_program: "fn main() {}",
    warm: None,
    variants: None,
    calling: None,
    ..C
};

const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    tools: &["go"],
    install: "Go (https://go.dev/dl)",
    debian_package: "golang-go",
    compile: &["{tool} build -o {executable_name} {source_name}"],
    versioning: Some(Versioning { prefix: "Go ", ask: &["{tool} version"], restrict: None }),
    cache_variable: Some("GOCACHE"),
    locate: (&["env", "GOROOT"], "bin/go"),
    environment: &[("GO111MODULE", "off")],
    empty_program: "package main\nfunc main() {}",
    ..RUST
};
