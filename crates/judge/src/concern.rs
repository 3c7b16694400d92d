//! The table from what was seen, short of a failure, to the verdict. `docs/check.md` has it in words.

use turnwise_text::Message;

use crate::Warning;

/// A fact about an examination that the solution's author should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    NearTimeLimit,
    OverTimeLimit,
    NearMemoryLimit,
    OverMemoryLimit,
    /// The time ran out before enough had run.
    CutShort,
    /// Enough had run, but not each kind of input.
    SweepCutShort,
    ParametersReordered,
    /// Something that may be one of its tests has not counted.
    TestUncounted,
    /// A file was left out, and that changes nothing.
    TestLeftOut,
    OtherPrograms,
    LimitMissed,
    /// A folder's own tests stand in for a limit.
    LimitStoodIn,
    FewInputs,
    /// The answers could not have told a wrong solution from a right one.
    TrivialAnswers,
    SomeTestsUnanswered,
    /// Too few answers were compared, or the one that matters is in doubt.
    NoSureAnswers,
    /// A reference was slow, crashed or was outvoted, and other answers make up for it.
    ReferenceGap,
    /// It failed only where the reference crashed too.
    SharedCrash,
    /// Undefined behaviour, where nothing shows that the output was right.
    UndefinedUnanswered,
    UndefinedBesideRightOutput,
    /// It failed only where the folder's data may be wrong.
    FolderInDoubt,
    /// The search went round a fault of the folder.
    FolderFault,
    LittleVariety,
    Cancelled,
    SpacingForgiven,
    HelperFault,
    /// The judge's version of the language would refuse the source, or may stop it.
    OtherVersion,
}

const INCONCLUSIVE: bool = true;
const PASS: bool = false;

impl Concern {
    pub fn warning(self, text: Message) -> Warning {
        let (id, is_decisive) = self.row();
        Warning { id, text, input: None, command: None, is_decisive, concern: self }
    }

    /// Its warning's name, and the verdict of a solution that has not failed.
    fn row(self) -> (&'static str, bool) {
        match self {
            Self::OverTimeLimit => ("time", INCONCLUSIVE),
            Self::NearTimeLimit => ("time", PASS),
            Self::OverMemoryLimit => ("memory", INCONCLUSIVE),
            Self::NearMemoryLimit => ("memory", PASS),
            Self::CutShort => ("budget", INCONCLUSIVE),
            Self::SweepCutShort => ("budget", PASS),
            Self::ParametersReordered => ("signature", INCONCLUSIVE),
            Self::TestUncounted => ("tests", INCONCLUSIVE),
            Self::TestLeftOut => ("tests", PASS),
            Self::OtherPrograms => ("file", PASS),
            Self::LimitMissed => ("limits", INCONCLUSIVE),
            Self::LimitStoodIn => ("limits", PASS),
            Self::FewInputs => ("inputs", INCONCLUSIVE),
            Self::TrivialAnswers => ("answers", INCONCLUSIVE),
            Self::SomeTestsUnanswered => ("answers", PASS),
            Self::NoSureAnswers => ("reference", INCONCLUSIVE),
            Self::ReferenceGap => ("reference", PASS),
            Self::SharedCrash => ("crash", INCONCLUSIVE),
            Self::UndefinedUnanswered => ("undefined", INCONCLUSIVE),
            Self::UndefinedBesideRightOutput => ("undefined", PASS),
            Self::FolderInDoubt => ("folder", INCONCLUSIVE),
            Self::FolderFault => ("folder", PASS),
            Self::LittleVariety => ("variety", PASS),
            Self::Cancelled => ("cancelled", INCONCLUSIVE),
            Self::SpacingForgiven => ("spacing", PASS),
            Self::HelperFault => ("helper", PASS),
            Self::OtherVersion => ("version", PASS),
        }
    }
}

/// What a failure in doubt does to the verdict.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Nothing, as the judge is unlikely to give that input, or the output is right.
    Excused,
    /// The judge may well give it, so a pass would mislead.
    Decisive,
    /// The same, and the user can tell whether it is a failure, so it is shown in full.
    Shown,
}

/// Why a failure is in doubt, if it is.
pub type Reason = Option<(Message, Weight)>;
