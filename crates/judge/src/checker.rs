//! Asking a checker about an output, in the way of the tool that it was written for.
//!
//! | Convention | Is given | Accepts by | Refuses by |
//! |---|---|---|---|
//! | ours | the files INPUT OUTPUT ANSWER | 0 | 1, 2 or a failed assertion |
//! | Kattis | INPUT ANSWER FOLDER and flags, with the output as its input | 42 | 43 |
//! | CPH | INPUT OUTPUT | 0 | any other exit |

use std::borrow::Cow;

use turnwise_problems::{Convention, Definition, KattisFlags};
use turnwise_runner::{Cause, Ending, Run};
use turnwise_text::message;

use crate::CATALOGUE;
use crate::compare::readable;
use crate::helpers::{Programs, Role, failed, with_errors};
use crate::machine::Call;
use crate::trouble::Step;
use crate::tuning::run::HELPER;

/// How much of a checker's last line is shown.
const LAST_WORDS: usize = 200;

/// An output, with what a checker needs to judge it.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub input: &'a str,
    pub output: &'a [u8],
    pub answer: &'a [u8],
    /// Set under Kattis's convention.
    pub flags: Option<&'a KattisFlags>,
}

#[derive(PartialEq)]
enum Ruling {
    Accepts,
    Refuses,
    Fails,
}

/// The flags that an output is judged by: those of each stored test that this is, or else the usual
/// ones. Outside a Kattis package, a single `None`.
pub fn flags<'a>(
    problem: &'a Definition,
    input: &str,
    answer: &[u8],
) -> Vec<Option<&'a KattisFlags>> {
    let Convention::Kattis(usual) = &problem.convention else { return vec![None] };
    let tests = problem.tests.iter();
    let tests = tests
        .filter(|it| it.input == input && it.output.as_deref().map(str::as_bytes) == Some(answer));
    let mut flags = Vec::from_iter(tests.map(|it| it.flags.as_ref().or(Some(usual))));
    flags.dedup();
    if flags.is_empty() { vec![Some(usual)] } else { flags }
}

/// Whether the checker, and not a comparison, decides on this output. Under the other tools, the
/// stored answer need not be a right output itself.
pub fn decides(problem: &Definition, output: &[u8], answer: &[u8]) -> bool {
    problem.checker.is_some() && (answer != output || problem.convention != Convention::Own)
}

impl Programs<'_> {
    /// Its crash counts as a refusal.
    pub fn checker_accepts(&mut self, question: Question) -> Step<bool> {
        Ok(self.ask_checker(question)?.0 == Ruling::Accepts)
    }

    /// What the checker says against an output, if it refuses it.
    pub fn objection(&mut self, question: Question) -> Step<Option<String>> {
        let (Question { input, output, answer, .. }, problem) = (question, self.problem);
        let (ruling, run) = self.ask_checker(question)?;
        let on_answer = Question { output: answer, ..question };
        match (ruling, &problem.convention) {
            (Ruling::Accepts, _) => return Ok(None),
            // A checker that refuses the reference's own answer is broken, and proves nothing.
            (Ruling::Refuses, Convention::Own) => {
                if let (Ruling::Refuses | Ruling::Fails, control) = self.ask_checker(on_answer)? {
                    let trouble = with_errors(message!("checker-refuses-answer").into(), &control);
                    return Err(trouble.showing(message!("input"), input).into());
                }
            }
            (Ruling::Refuses, _) => {}
            // To CPH a crash is a refusal. It is the output's fault if the answer causes none.
            (Ruling::Fails, Convention::Cph)
                if !answer.is_empty() && self.checker_accepts(on_answer)? => {}
            (Ruling::Fails, convention) => {
                let mut trouble = failed(message!("the-checker"), &run);
                trouble.diagnostic = trouble.diagnostic.with_help(match convention {
                    Convention::Own => message!("checker-refuses-by"),
                    Convention::Kattis(_) => message!("kattis-refuses-by"),
                    Convention::Cph => message!("cph-refuses-by"),
                });
                let trouble = trouble.showing(message!("input"), input);
                return Err(trouble.showing(message!("checked-output"), readable(output)).into());
            }
        }
        let stdout = readable(&run.stdout);
        let line = stdout.lines().chain(run.stderr.lines()).rfind(|line| !line.trim().is_empty());
        Ok(Some(line.unwrap_or_default().chars().take(LAST_WORDS).collect()))
    }

    fn ask_checker(&mut self, question: Question) -> Step<(Ruling, Run)> {
        let problem = self.problem;
        let is_borrowed = self.resolved.inputs.is_borrowed();
        let [output, answer] = &[question.output, question.answer]
            .map(|it| if is_borrowed { tidied(it) } else { Cow::from(it) });
        let input = question.input.as_bytes();
        let (files, stdin): (&[&[u8]], &[u8]) = match problem.convention {
            Convention::Own => (&[input, output, answer], b""),
            Convention::Kattis(_) => (&[input, answer], output),
            Convention::Cph => (&[input, output], b""),
        };
        let folder = question.flags.map(|_| format!(".{}", std::path::MAIN_SEPARATOR));
        let flags = question.flags.iter().flat_map(|it| it.words.clone());
        let arguments = &Vec::from_iter(folder.into_iter().chain(flags));
        let run = self.call(Role::Checker, Call::Arguments { files, arguments, stdin }, &HELPER)?;
        let ruling = match (&problem.convention, run.ending, run.cause()) {
            (Convention::Kattis(_), Ending::Failed(42), _) => Ruling::Accepts,
            (Convention::Kattis(_), Ending::Failed(43), _) => Ruling::Refuses,
            (Convention::Kattis(_), ..) => Ruling::Fails,
            (_, Ending::Finished, _) => Ruling::Accepts,
            (_, _, Some(Cause::Exit(1 | 2) | Cause::Assertion)) => Ruling::Refuses,
            (Convention::Cph, _, Some(Cause::Exit(_))) => Ruling::Refuses,
            _ => Ruling::Fails,
        };
        Ok((ruling, run))
    }
}

/// A folder's checker is written for outputs with no blanks at the end of a line or of the whole.
fn tidied(output: &[u8]) -> Cow<'_, [u8]> {
    let lines = output.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    lines.collect::<Vec<_>>().join(&b'\n').into()
}
