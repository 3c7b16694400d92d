//! The faults of a problem's own files that the search has gone round.

use std::sync::{Mutex, MutexGuard};

use turnwise_text::{Message, message};

use crate::concern::Concern;
use crate::resolve::Answers;
use crate::tuning::borrowed::FAULTS;
use crate::{CATALOGUE, Trouble, Warning};

/// Each is kept once for each file.
#[derive(Default)]
pub struct Faults(Mutex<Vec<(String, Warning)>>);

impl Faults {
    pub fn add(&self, file: &Message, fault: Message) {
        self.warn(file, Concern::FolderFault.warning(message!("folder-fault", fault = fault)));
    }

    /// An error with no exhibits, such as a missing compiler, is blamed on this machine and not on
    /// the folder.
    pub fn add_trouble(&self, file: &Message, trouble: &Trouble) {
        let reason = trouble.diagnostic.message().clone();
        match trouble.exhibits.is_empty() {
            true => self.warn(
                file,
                Concern::FolderFault.warning(message!(
                    "left-out",
                    helper = file.clone(),
                    reason = reason
                )),
            ),
            false => self.add(file, reason),
        }
    }

    /// That a reference is not asked, as another takes its place.
    pub fn add_reference(&self, answers: Answers, name: &Message, trouble: &Trouble) {
        if answers == Answers::Accepted {
            return self.add_trouble(name, trouble);
        }
        let text = message!(
            "reference-left-out",
            helper = name.clone(),
            reason = trouble.diagnostic.message().clone()
        );
        self.warn(name, Concern::ReferenceGap.warning(text));
    }

    pub fn warnings(&self) -> Vec<Warning> {
        self.known().iter().take(FAULTS).map(|known| known.1.clone()).collect()
    }

    pub fn warn(&self, file: &Message, warning: Warning) {
        let (mut known, file) = (self.known(), file.to_string());
        if known.iter().all(|known| known.0 != file) {
            known.push((file, warning));
        }
    }

    fn known(&self) -> MutexGuard<'_, Vec<(String, Warning)>> {
        self.0.lock().expect("nothing panics while it is held")
    }
}
