//! Programs that misbehave are stopped, for the right reason.

use std::time::Duration;

use turnwise_runner::{Canceller, Ending, Limits, Run, RunError, require};

use crate::{LIMITS, MB, build, c, output};

const SHORT: Limits = Limits { time: Duration::from_millis(200), ..LIMITS };

/// The results of each way to run: warm where possible, in a new process, and fresh.
fn runs(body: &str, input: &[u8], limits: &Limits) -> [Run; 3] {
    let code = c(&format!("if (getchar() == '-') return 0; {body}"));
    let (program, never_warm) = (build("a.c", &code), build("a.c", code + "// fork"));
    let mut runner = program.runner();
    for _ in 0..4 {
        runner.run(b"-", &LIMITS).unwrap();
    }
    // Side by side, since some runs only wait.
    std::thread::scope(|scope| {
        let warm = scope.spawn(|| runner.run(input, limits));
        let cold = scope.spawn(|| never_warm.runner().run(input, limits));
        let fresh = scope.spawn(|| program.runner().run_fresh(input, limits));
        [warm, cold, fresh].map(|thread| thread.join().unwrap().unwrap())
    })
}

#[test]
fn an_endless_loop_runs_out_of_cpu_time() {
    require!("c");
    let limits = Limits { time: Duration::from_millis(50), ..LIMITS };
    for run in runs("for (volatile int i = 0;; i = 1);", b"", &limits) {
        assert_eq!(run.ending, Ending::OutOfTime);
        assert!(run.time > limits.time);
    }
}

#[test]
fn waiting_runs_out_of_wall_time() {
    require!("c");
    for run in runs("sleep(60);", b"", &SHORT) {
        assert_eq!(run.ending, Ending::OutOfWallTime);
        assert!(run.time < SHORT.time);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn waiting_for_a_core_is_not_waiting() {
    use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

    require!("c");
    // It computes for two to three seconds by the clock. As in Java, the main thread only sleeps.
    let code = "#include <pthread.h>\n#include <time.h>
        void *spin(void *none) { for (time_t start = time(0); time(0) < start + 3;); return none; }
        int main(void) { pthread_t it; pthread_create(&it, 0, spin, 0); return pthread_join(it, 0); }";
    let (program, mut core) = (build("a.c", code), CpuSet::new());
    core.set(sched_getcpu());
    let limits = Limits { time: Duration::from_millis(500), ..LIMITS };
    let on_that_core = || {
        sched_setaffinity(None, &core).unwrap();
        program.runner().run_fresh(b"", &limits).unwrap().ending
    };
    // Each gets a twentieth of the core.
    let endings = std::thread::scope(|scope| {
        [(); 20].map(|()| scope.spawn(on_that_core)).map(|thread| thread.join().unwrap())
    });
    // The last to start may have the core to itself for long enough to use up its time.
    let is_fair = |it: &Ending| matches!(it, Ending::Finished | Ending::OutOfTime);
    assert!(endings.iter().all(is_fair), "{endings:?}");
}

#[test]
fn a_memory_hog_is_stopped() {
    require!("c");
    let hog = "for (int i = 0; i < 100000; i++) *(volatile char *)malloc(4096) = 1; sleep(60);";
    for run in runs(hog, b"", &Limits { memory: 32 * MB, ..LIMITS }) {
        assert_eq!(run.ending, Ending::OutOfMemory);
    }
}

#[test]
#[cfg(unix)]
fn what_a_child_uses_counts() {
    require!("c");
    let spin = "if (!fork()) { alarm(60); for (volatile int i = 0;; i = 1); } sleep(60);";
    for run in runs(spin, b"", &Limits { time: Duration::from_millis(50), ..LIMITS }) {
        assert_eq!(run.ending, Ending::OutOfTime);
    }
}

#[test]
fn output_is_limited_to_the_byte() {
    require!("c");
    for run in runs("for (;;) puts(\"flood\");", b"", &LIMITS) {
        assert_eq!((run.ending, run.stdout.len() as u64), (Ending::TooMuchOutput, LIMITS.output));
    }
    for (output, ending) in [(3, Ending::Finished), (2, Ending::TooMuchOutput)] {
        for run in runs("printf(\"abc\");", b"", &Limits { output, ..LIMITS }) {
            assert_eq!(run.ending, ending);
        }
    }
}

#[test]
fn unread_input_and_a_flood_of_errors_are_harmless() {
    require!("c");
    let flood = "static char line[4096]; memset(line, 'x', 4095);
        for (int i = 0; i < 20000; i++) fprintf(stderr, \"%s\\n\", line);
        usleep(50000); fputs(\"the end\", stderr); puts(\"1\");";
    for run in runs(flood, &vec![b'1'; 8 << 20], &LIMITS) {
        assert_eq!(output(&run), "1");
        assert!(run.stderr.len() <= 128 << 10 && run.stderr.trim().ends_with("the end"));
        assert!(run.error_excerpt().iter().all(|line| line.len() <= 300));
    }
}

#[test]
fn a_run_can_be_cancelled_and_the_runner_used_again() {
    require!("c");
    let mut runner = build("a.c", c("if (getchar() == 'w') sleep(60); puts(\"1\");")).runner();
    let canceller = Canceller::default();
    runner.set_canceller(canceller.clone());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(50));
            canceller.cancel();
        });
        assert!(matches!(runner.run(b"w", &LIMITS), Err(RunError::Cancelled)));
    });
    assert!(matches!(runner.run(b"", &LIMITS), Err(RunError::Cancelled)));
    runner.set_canceller(Canceller::default());
    assert_eq!(output(&runner.run(b"", &LIMITS).unwrap()), "1");
}
