//! What every suite shares: the build, the choice of jobs, interleaved timing and the table.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::process::Process;

/// Rounds of a job go on until they have taken this long, within `ROUNDS`.
const TIME_A_JOB: Duration = Duration::from_secs(2);
const ROUNDS: std::ops::RangeInclusive<usize> = 3..=501;

pub struct Bench {
    filters: Vec<String>,
    /// The `bench` folder.
    pub home: &'static Path,
    /// Where peers are built and inputs are written.
    pub scratch: &'static Path,
    turnwise: PathBuf,
}

/// One line of the table.
pub struct Row<'a> {
    pub job: &'a str,
    pub ours: Duration,
    /// The peer's name and time.
    pub peer: Option<(&'a str, Duration)>,
    /// How many times as fast as the peer turnwise should be.
    pub target: Option<f64>,
    pub peak_memory: Option<u64>,
}

impl Bench {
    /// Builds the plain release program and prints the table's head.
    pub fn start() -> Self {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
        Process::new(env!("CARGO")).args(&["build", "--release", "--package", "turnwise"]).output();
        println!("| Job | turnwise | Peak memory | Peer | Peer's time | Ratio | Target |");
        println!("|---|--:|--:|---|--:|--:|--:|");
        Self {
            filters: std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect(),
            home: Path::new(env!("CARGO_MANIFEST_DIR")),
            scratch,
            turnwise: scratch.with_file_name("release").join("turnwise"),
        }
    }

    pub fn wants(&self, job: &str) -> bool {
        self.filters.iter().all(|filter| job.contains(filter))
    }

    pub fn turnwise(&self, arguments: &[&str]) -> Process {
        Process::new(&self.turnwise).args(arguments)
    }

    /// Compiles `baselines/NAME.cpp` as a contestant would, for this very processor.
    pub fn baseline(&self, name: &str) -> Process {
        let (source, program) =
            (self.home.join(format!("baselines/{name}.cpp")), self.scratch.join(name));
        Process::new("g++")
            .args(&["-O3", "-march=native", "-o"])
            .args(&[&program, &source])
            .output();
        Process::new(program)
    }

    /// Writes the input of the job at hand.
    pub fn input(&self, text: &str) -> PathBuf {
        let path = self.scratch.join("input.txt");
        fs::write(&path, text).expect("the scratch folder is writable");
        path
    }

    /// Checks that both print the same, then times them side by side.
    pub fn race(
        &self,
        job: &str,
        ours: &Process,
        (name, peer): (&str, &Process),
        target: Option<f64>,
    ) {
        assert!(ours.output() == peer.output(), "{job}: the outputs differ");
        let [our_time, peer_time] = medians([&mut || ours.time(), &mut || peer.time()]);
        let peak_memory = Some(ours.peak_memory());
        Row { job, ours: our_time, peer: Some((name, peer_time)), target, peak_memory }.print();
    }
}

/// Runs the contenders in turn, round after round, and gives each one's median time.
pub fn medians<const N: usize>(contenders: [&mut dyn FnMut() -> Duration; N]) -> [Duration; N] {
    medians_within(TIME_A_JOB, contenders)
}

pub fn medians_within<const N: usize>(
    time: Duration,
    mut contenders: [&mut dyn FnMut() -> Duration; N],
) -> [Duration; N] {
    let (start, mut rounds) = (Instant::now(), Vec::new());
    while rounds.len() < *ROUNDS.start() || (rounds.len() < *ROUNDS.end() && start.elapsed() < time)
    {
        rounds.push(contenders.each_mut().map(|run| run()));
    }
    std::array::from_fn(|contender| {
        rounds.sort_by_key(|round| round[contender]);
        rounds[rounds.len() / 2][contender]
    })
}

/// How long a library call takes.
pub fn time<T>(call: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(call());
    start.elapsed()
}

impl<'a> Row<'a> {
    /// A job with no peer.
    pub fn alone(job: &'a str, run: &mut dyn FnMut() -> Duration) -> Self {
        Self { job, ours: medians([run])[0], peer: None, target: None, peak_memory: None }
    }

    pub fn print(&self) {
        let memory = self.peak_memory.map(megabytes);
        let ratio = self.peer.map(|(_, time)| time.div_duration_f64(self.ours));
        let target = self.target.map(|target| {
            let missed = if ratio.is_some_and(|ratio| ratio < target) { ", MISSED" } else { "" };
            format!("{target}x{missed}")
        });
        let cells = [
            Some(self.job.to_owned()),
            Some(duration(self.ours)),
            memory,
            self.peer.map(|(name, _)| name.to_owned()),
            self.peer.map(|(_, time)| duration(time)),
            ratio.map(|ratio| format!("{}x", three_digits(ratio))),
            target,
        ];
        println!("| {} |", cells.map(Option::unwrap_or_default).join(" | "));
    }
}

/// A time, perhaps with its peak memory.
pub fn cell(time: Duration, peak_memory: Option<u64>) -> String {
    [duration(time)].into_iter().chain(peak_memory.map(megabytes)).collect::<Vec<_>>().join(", ")
}

fn megabytes(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds >= 1.0 => format!("{} s", three_digits(seconds)),
        seconds if seconds >= 1e-4 => format!("{} ms", three_digits(seconds * 1e3)),
        seconds => format!("{} µs", three_digits(seconds * 1e6)),
    }
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}
