//! Stopping runs from another thread.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::RunError;

/// Stops a [`Runner`](crate::Runner) from another thread.
#[derive(Clone, Default)]
pub struct Canceller(Arc<State>);

#[derive(Default)]
struct State {
    is_cancelled: AtomicBool,
    parent: Option<Canceller>,
    test: Option<Box<dyn Fn() -> bool + Send + Sync>>,
}

impl Canceller {
    /// Ends the run in flight within about 10 ms, and refuses later ones.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Lets its runners work again.
    pub fn reset(&self) {
        self.0.is_cancelled.store(false, Ordering::Relaxed);
    }

    /// One that is cancelled with this one, and can also be cancelled alone.
    pub fn child(&self) -> Self {
        Self(Arc::new(State { parent: Some(self.clone()), ..State::default() }))
    }

    /// A child that also counts as cancelled while `test` holds on the thread that waits for a run.
    pub fn child_until(&self, test: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let parent = Some(self.clone());
        Self(Arc::new(State { parent, test: Some(Box::new(test)), ..State::default() }))
    }

    /// Whether it, or one that it is a child of, has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::Relaxed)
            || self.0.test.as_ref().is_some_and(|test| test())
            || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
    }

    pub(crate) fn check(&self) -> Result<(), RunError> {
        if self.is_cancelled() { Err(RunError::Cancelled) } else { Ok(()) }
    }
}

impl fmt::Debug for Canceller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Canceller").field(&self.is_cancelled()).finish()
    }
}
