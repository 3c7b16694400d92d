//! Other solvers of linear equations, each behind a small driver in `peers/`.
//!
//! A driver reads `modulus equations unknowns`, then a line an equation: its total, its number of
//! terms, and `unknown coefficient` for each. It prints the seconds that the solver's call alone
//! took, `finished` or `stopped`, and the value of each unknown.

use std::fmt::Write;
use std::fs;
use std::time::Duration;

use crate::harness::Bench;
use crate::process::Process;

#[derive(Clone, Copy)]
pub enum Peer {
    M4ri,
    Flint,
    Pari,
    CpSat,
}

/// Equations that `planted` solves, each as its `(unknown, coefficient)` terms.
pub struct Equations {
    pub modulus: u32,
    pub rows: Vec<Vec<(usize, u32)>>,
    pub planted: Vec<u32>,
}

pub struct Run {
    pub time: Duration,
    pub finished: bool,
    pub solution: Vec<u32>,
}

impl Equations {
    pub fn totals_of(&self, values: &[u32]) -> Vec<u32> {
        let total = |row: &Vec<(usize, u32)>| {
            row.iter().map(|&(unknown, factor)| factor * values[unknown]).sum::<u32>()
        };
        self.rows.iter().map(|row| total(row) % self.modulus).collect()
    }

    pub fn totals(&self) -> Vec<u32> {
        self.totals_of(&self.planted)
    }

    fn text(&self) -> String {
        let mut text = format!("{} {} {}", self.modulus, self.rows.len(), self.planted.len());
        for (row, total) in self.rows.iter().zip(self.totals()) {
            write!(text, "\n{total} {}", row.len()).unwrap();
            row.iter().for_each(|(unknown, factor)| write!(text, " {unknown} {factor}").unwrap());
        }
        text
    }
}

impl Peer {
    pub fn name(self) -> &'static str {
        match self {
            Self::M4ri => "M4RI",
            Self::Flint => "FLINT",
            Self::Pari => "PARI",
            Self::CpSat => "CP-SAT",
        }
    }

    /// A way to run it on `equations`, with its solution checked; or else what to install.
    pub fn on(self, bench: &Bench, equations: &Equations) -> Result<impl Fn() -> Run, String> {
        let script = bench.home.join("peers/solve.py");
        let python = |peer| Process::new("python3").args(&[&script]).args(&[peer]);
        let import = |module| Process::new("python3").args(&["-c", &format!("import {module}")]);
        let (probe, driver, remedy) = match self {
            Self::M4ri => {
                let (source, program) =
                    (bench.home.join("peers/m4ri.cpp"), bench.scratch.join("m4ri"));
                let build = Process::new("g++").args(&[&source]).args(&["-O2", "-lm4ri", "-o"]);
                (build.args(&[&program]), Process::new(program), "apt install libm4ri-dev")
            }
            Self::Flint => (import("flint"), python("flint"), "pip install python-flint"),
            Self::Pari => {
                (Process::new("gp").args(&["--version"]), python("pari"), "apt install pari-gp")
            }
            Self::CpSat => (import("ortools"), python("cp-sat"), "pip install ortools"),
        };
        if !probe.command().output().is_ok_and(|output| output.status.success()) {
            return Err(format!("{} is missing: {remedy}", self.name()));
        }
        let input = bench.scratch.join("equations.txt");
        fs::write(&input, equations.text()).expect("the scratch folder is writable");
        let driver = driver.reading(&input);
        Ok(move || {
            let output = String::from_utf8(driver.output()).expect("the driver prints text");
            let words: Vec<_> = output.split_whitespace().collect();
            let solution: Vec<u32> = words[2..].iter().map(|word| word.parse().unwrap()).collect();
            let finished = words[1] == "finished";
            if finished {
                assert_eq!(equations.totals_of(&solution), equations.totals(), "{}", self.name());
            }
            Run { time: Duration::from_secs_f64(words[0].parse().unwrap()), finished, solution }
        })
    }
}
