//! Each wall of the sandbox. Every probe is also run without it, to show that it would get through.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use turnwise_runner::{BuildOptions, Program, Source, require, testing};

use crate::{LIMITS, c, output, run, view};

const NOBODY: u32 = 65534;

pub fn build(source: &Source, no_sandbox: bool) -> Program {
    let options = BuildOptions { no_sandbox, ..BuildOptions::default() };
    Program::build_with(source, &options).unwrap_or_else(|error| panic!("{error}"))
}

pub fn python(code: &str) -> Source {
    Source::Text { language: "py".into(), code: code.into() }
}

/// A statement must be refused in the sandbox, in fresh runs and warm ones, and work outside it.
pub fn assert_walled(statement: &str) {
    let code = format!(
        "import ctypes, os, socket
def call(name, *arguments):
    if getattr(ctypes.CDLL(None), name)(*arguments) < 0: raise OSError
try: {statement}
except (OSError, KeyError): print('refused')"
    );
    for (no_sandbox, expected, runs) in [(false, "refused", 10), (true, "", 1)] {
        let mut runner = build(&python(&code), no_sandbox).runner();
        for _ in 0..runs {
            assert_eq!(output(&runner.run(b"", &LIMITS).unwrap()), expected, "{statement}");
        }
    }
}

#[test]
fn the_users_files_are_out_of_reach() {
    require!("py");
    testing::require_walls();
    let home = tempfile::tempdir().unwrap();
    let (folder, file) = (home.path().display(), home.path().join("diary"));
    for statement in [
        "open(FILE).read()",
        "open(FILE, 'a')",
        "os.truncate(FILE, 0)",
        "os.open(FILE, os.O_RDONLY | os.O_TRUNC)",
        "os.chmod(FILE, 0o666)",
        "os.utime(FILE, (0, 0))",
        "os.remove(FILE)",
        "os.rename(FILE, FILE + '2')",
        "os.symlink(FILE, 'link'); open('link')",
        "os.listdir(FOLDER)",
        "call('inotify_add_watch', ctypes.CDLL(None).inotify_init(), FOLDER.encode(), 256)",
        "os.mkdir(FOLDER + '/new')",
    ] {
        std::fs::write(&file, "private").unwrap();
        let statement = statement.replace("FILE", &format!("'{folder}/diary'"));
        assert_walled(&statement.replace("FOLDER", &format!("'{folder}'")));
    }
}

#[test]
fn another_programs_files_and_our_own_are_out_of_reach() {
    require!("py");
    testing::require_walls();
    let reference = build(&python("import sys; print(sys.argv[0])"), false);
    assert_walled(&format!("open('{}')", output(&run(&reference, ""))));
    let ours = tempfile::tempfile().unwrap();
    let (id, descriptor) = (std::process::id(), std::os::fd::AsRawFd::as_raw_fd(&ours));
    for name in [format!("fd/{descriptor}"), "environ".into(), "cmdline".into()] {
        assert_walled(&format!("open('/proc/{id}/{name}', 'rb').read()"));
    }
}

#[test]
fn a_compiler_cannot_read_the_users_files() {
    require!("c");
    testing::require_walls();
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("secret"), "7").unwrap();
    let code = c(&format!("return\n#include \"{}/secret\"\n;", home.path().display()));
    let source = Source::Text { language: "c".into(), code };
    let refusal = Program::build(&source).unwrap_err();
    assert!(format!("{refusal:?}").contains("stopped-by-sandbox"), "{refusal:?}");
    assert_eq!(run(&build(&source, true), "").crash().unwrap().to_string(), "exit code 7");
}

#[test]
fn no_socket_can_be_reached() {
    require!("py");
    testing::require_walls();
    let (tcp, folder) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let (port, path) = (tcp.local_addr().unwrap().port(), folder.path().join("socket"));
    let (_unix, udp) =
        (UnixListener::bind(&path).unwrap(), std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    assert_walled(&format!("socket.create_connection(('127.0.0.1', {port}))"));
    assert_walled(&format!("socket.socket(socket.AF_UNIX).connect('{}')", path.display()));
    let port = udp.local_addr().unwrap().port();
    assert_walled(&format!(
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {port}))"
    ));
}

#[test]
fn no_other_process_can_be_signalled_and_the_environment_is_hidden() {
    require!("py");
    testing::require_walls();
    // SIGCONT does nothing to a process that is running.
    assert_walled(&format!("os.kill({}, 18)", std::process::id()));
    assert_walled("os.environ['CARGO_PKG_NAME']");
}

#[test]
fn a_command_sees_the_current_folder_and_cannot_change_it() {
    testing::require_walls();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("output.txt");
    std::fs::write(&path, "mine").unwrap();
    let command = Source::Command(format!("cat {0}; echo lost >{0}", path.display()));
    for (no_sandbox, left) in [(false, "mine"), (true, "lost\n")] {
        let program = build(&command, no_sandbox);
        let run = run(&program, "");
        assert_eq!((&*run.stdout, &*std::fs::read_to_string(&path).unwrap()), (&b"mine"[..], left));
        assert_eq!(
            program.hint(&run).is_some_and(|it| it.id() == "stopped-by-sandbox"),
            !no_sandbox
        );
    }
}

#[test]
fn what_processes_share_is_out_of_reach() {
    require!("py");
    testing::require_walls();
    let making = build(&python("import ctypes; print(ctypes.CDLL(None).msgget(0, 0o600))"), true);
    let queue = output(&run(&making, "")).to_owned();
    assert_walled("open('/proc/sysvipc/msg').read()");
    assert_walled(&format!("call('msgsnd', {queue}, (ctypes.c_long * 2)(1), 1, 0)"));
    // Outside the sandbox, this removes it.
    assert_walled(&format!("call('msgctl', {queue}, 0, None)"));
}

#[test]
#[ignore = "slow"]
fn the_systems_settings_are_out_of_reach_but_for_those_of_runtimes() {
    require!("py");
    testing::require_walls();
    for statement in ["open('/etc/hosts')", "os.listdir('/sys/class')", "open('/proc/cmdline')"] {
        assert_walled(statement);
    }
    let code = "import getpass, mimetypes, os, ssl, time
getpass.getuser(), mimetypes.init(), time.localtime(), os.cpu_count(), open('/proc/meminfo').read()
print(*(line.split()[1] for line in open('/proc/self/status') if line[:6] in ('CapEff', 'CapPrm')))";
    let mut runner = build(&python(code), false).runner();
    // More than one ruleset lasts.
    for _ in 0..34 {
        let run = runner.run_fresh(b"", &LIMITS).unwrap();
        assert_eq!(output(&run), "0000000000000000 0000000000000000");
    }
}

#[test]
fn a_call_that_is_not_listed_seems_not_to_exist() {
    require!("c");
    testing::require_walls();
    let body = "long calls[] = {SYS_fanotify_init, SYS_io_uring_setup, SYS_perf_event_open, SYS_mount};
        for (int i = 0; i < 4; i++) printf(\"%d\", syscall(calls[i], -1, 0, 0) < 0 && errno == ENOSYS);";
    let code = format!("#include <errno.h>\n#include <sys/syscall.h>\n{}", c(body));
    let source = Source::Text { language: "c".into(), code };
    assert_eq!(output(&run(&build(&source, false), "")), "1111");
    assert_ne!(output(&run(&build(&source, true), "")), "1111");
}

#[test]
fn a_command_sets_the_modes_and_times_of_its_own_files_only() {
    testing::require_walls();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine");
    std::fs::write(&path, "mine").unwrap();
    let state = || path.metadata().map(|it| (it.permissions(), it.modified().unwrap())).unwrap();
    let (before, mine) = (state(), path.display());
    let command = Source::Command(format!(
        "ln -s {mine} link; mkdir sub; touch sub/own
        for file in {mine} link /dev/fd/3 sub/own; do chmod 701 $file; touch -d @7 $file; done 3<{mine}
        touch -h -d @8 link; cp -p sub/own copy; stat -c %a,%Y sub/own copy link"
    ));
    assert_eq!(output(&run(&build(&command, false), "")), "701,7\n701,7\n777,8");
    assert_eq!(state(), before);
}

#[test]
fn a_command_that_names_a_descriptor_gets_none_of_ours() {
    use std::os::fd::AsRawFd;
    testing::require_walls();
    let (pipe, file) = (std::io::pipe().unwrap().0, tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, "secret").unwrap();
    let [pipe, open] = [pipe.as_raw_fd(), file.as_raw_fd()].map(|it| format!("/dev/fd/{it}"));
    let line = format!("cat {pipe} {open} \"$(cat)\"; echo done");
    let program = build(&Source::Command(line), false);
    assert_eq!(output(&run(&program, file.path().to_str().unwrap())), "done");
}

#[test]
fn a_command_can_compile_and_run_with_a_leak_checker() {
    require!("c");
    let line =
        "echo 'int main() { return 0; }' | gcc -xc -fsanitize=address - && ./a.out && echo 7";
    assert_eq!(output(&run(&build(&Source::Command(line.into()), false), "")), "7");
}

/// Runs the tests that these filters choose in another process, which `prepare` sets up.
fn assert_pass(filters: &[&str], prepare: impl FnOnce(&Path) -> Command) {
    let home = tempfile::tempdir().unwrap();
    std::fs::set_permissions(&home, PermissionsExt::from_mode(0o777)).unwrap();
    // Copied by another process: a file that a thread of ours has open for writing may not start.
    let tests = home.path().join("tests");
    let copying = Command::new("cp").arg(std::env::current_exe().unwrap()).arg(&tests).status();
    assert!(copying.unwrap().success());
    let mut command = prepare(&tests);
    let result =
        command.args(filters).args(["--skip", "_too"]).current_dir(&home).output().unwrap();
    let said = String::from_utf8_lossy(&[result.stdout, result.stderr].concat()).into_owned();
    assert!(result.status.success() && !said.contains(" 0 passed"), "{said}");
}

/// The other tests run as whoever runs the suite, which may be root.
#[test]
#[ignore = "slow"]
fn they_hold_for_an_ordinary_user_too() {
    require!("py", "c");
    testing::require_walls();
    assert_pass(&["walls::", "view::"], |tests| {
        let mut command = Command::new(tests);
        if rustix::process::geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.env("HOME", tests.parent().unwrap());
        command.env("PATH", "/usr/local/bin:/usr/bin:/bin").env_remove("TURNWISE_CACHE_DIR");
        command
    });
}

/// As on Ubuntu 24.04, which gives a user namespace and then refuses its use.
#[test]
#[ignore = "slow"]
fn they_hold_without_namespaces_too() {
    require!("py", "c");
    testing::require_walls();
    assert_pass(&["walls::", "toolchains::"], |tests| {
        if !view::is_possible() {
            return Command::new(tests);
        }
        let mut command = Command::new("unshare");
        let line = "echo 0 >/proc/sys/user/max_mnt_namespaces && exec \"$0\" \"$@\"";
        command.args(["--map-root-user", "sh", "-c", line]).arg(tests);
        command
    });
}
