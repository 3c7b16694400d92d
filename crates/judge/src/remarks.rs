//! What a report says of the solution's source and setting, beside what its runs have shown.

use turnwise_problems::stored::LeftOut;
use turnwise_problems::{Judge, JudgeRules};
use turnwise_runner::Destination;
use turnwise_runner::Program;
use turnwise_text::message;

use crate::compare::Reading;
use crate::concern::Concern;
use crate::context::Setup;
use crate::machine::Built;
use crate::{CATALOGUE, Conclusion, Failure, Report, Request, Trouble, Verdict, one_process};

pub fn destination(judge: Judge) -> Option<Destination> {
    let &JudgeRules { versions, calls_function, supplies_imports, .. } = judge.rules();
    let site = Destination { judge: judge.name(), versions, calls_function, supplies_imports };
    judge.is_site().then_some(site)
}

/// A solution, with all that it is to be examined by.
pub struct Subject<'a> {
    pub program: Program,
    pub setup: Setup<'a>,
}

impl Subject<'_> {
    pub fn built(&self) -> Built {
        std::sync::Arc::new(self.program.clone())
    }

    /// Beside a function, what is neither that nor a program would differ on every input.
    pub fn require_functions(&self) -> Result<(), Trouble> {
        let mut tests = self.setup.definition().tests.iter();
        let takes_calls = self.setup.helpers.caller().is_some()
            || tests.any(|it| it.input.starts_with("solution("));
        let callers = [self.setup.caller.as_deref(), self.setup.helpers.caller()];
        let classes = callers.iter().flatten().filter(|it| it.is_class()).count();
        if classes == 1 && self.setup.helpers.reference().is_some() {
            return Err(message!("class-and-program").into());
        }
        let reference = self.setup.caller.as_ref().and_then(|_| self.setup.helpers.reference());
        let role = if takes_calls && self.program.takes_no_input() {
            message!("this-solution")
        } else if reference.is_some_and(|it| it.source().is_some_and(Program::takes_no_input)) {
            message!("the-reference")
        } else {
            return Ok(());
        };
        Err(message!("no-function", role = role).into())
    }

    /// Puts likely causes first among a failure's hints. The error is for one that is this
    /// machine's fault.
    pub fn add_causes(&self, failure: &mut Failure) -> Result<(), Trouble> {
        let program = &self.program;
        program.version_fault(&failure.run).map_or(Ok(()), Err)?;
        let is_plain = self.setup.resolved.problem.is_built_in()
            || self.setup.definition().judge.rules().lacks_packages;
        match failure.run.missing_package() {
            Some(name) if program.has_classmate(name) => {
                return Err(message!("imports-classmate", name = name).into());
            }
            Some(name) if !is_plain => return Err(message!("install-package", name = name).into()),
            _ => {}
        }
        let is_uncalled = self.setup.helpers.caller().is_some() && program.function().is_none();
        let ran_whole = is_uncalled.then(|| message!("ran-as-program"));
        failure.hints.splice(0..0, program.hint(&failure.run).into_iter().chain(ran_whole));
        Ok(())
    }

    pub fn add_notes(&self, report: &mut Report, request: &Request) -> Result<(), Trouble> {
        let Self { program, setup, .. } = self;
        let tests = report.tests.iter_mut().filter_map(|it| it.failure.as_mut());
        report.failure.iter_mut().chain(tests).try_for_each(|it| self.add_causes(it))?;
        report
            .warnings
            .extend(request.file_chosen.clone().map(|it| Concern::OtherPrograms.warning(it)));
        report.left_out = setup.definition().left_out.clone();
        for (text, is_sure) in LeftOut::sentences(&report.left_out) {
            let concern = match is_sure || report.failure.is_some() {
                true => Concern::TestLeftOut,
                false => Concern::TestUncounted,
            };
            report.warnings.push(concern.warning(text));
        }
        let too_new = program.version_warnings().into_iter();
        report.warnings.extend(too_new.map(|it| Concern::OtherVersion.warning(it)));
        report.notes.extend_from_slice(program.notes());
        let callers = [setup.caller.as_deref(), setup.helpers.caller()];
        report.notes.extend(callers.into_iter().flatten().flat_map(|it| it.notes()).cloned());
        report.warnings.extend(setup.caller.as_ref().and_then(|it| it.warning()));
        let is_mixed =
            setup.rules.reading == Reading::Values && self.setup.helpers.reference().is_some();
        report
            .warnings
            .extend(is_mixed.then(|| Concern::SpacingForgiven.warning(message!("only-values"))));
        let mut stored = setup.definition().tests.iter().flat_map(|it| &it.output);
        let takes_iterables = matches!(program.language(), Some("Python" | "PyPy"))
            && (setup.corpus.has_lists() || stored.any(|it| it.starts_with('[')));
        report.compared = setup.caller.iter().flat_map(|it| it.compared(takes_iterables)).collect();
        let shares =
            setup.caller.as_ref().is_some_and(|it| it.shares_process(setup.definition().judge));
        report.compared.extend(shares.then(|| match one_process::applies(setup) {
            true => message!("calls-together"),
            false => message!("calls-apart"),
        }));
        let rests_on_time = matches!(
            report.conclusion(),
            Conclusion::Passed | Conclusion::Inconclusive | Conclusion::Failed(Verdict::TimeLimit)
        );
        if report.allowed.is_time_assumed && rests_on_time {
            let seconds = report.allowed.time.as_secs_f64().to_string();
            report.notes.push(message!("assumed-time", seconds = seconds));
        }
        Ok(())
    }
}
