//! Doing jobs on several threads, with the result of doing them one by one.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Has each worker take the next job that is left, and shows `visit` the results in the order of the
/// jobs. It ends where `visit` breaks, or at the first job for which `work` gives `None`.
///
/// Returns how many results were visited, and what `visit` broke with.
///
/// ```
/// use std::ops::ControlFlow::{Break, Continue};
///
/// let square = |_: &mut (), _, job: &u32| Some(job * job);
/// let over_ten = |_: &u32, square| if square > 10 { Break(square) } else { Continue(()) };
/// let found = turnwise_runner::in_order(&mut [(); 3], &[1, 2, 5, 4], square, over_ten);
/// assert_eq!(found, (3, Some(25)));
/// ```
pub fn in_order<W: Send, J: Sync, R: Send, T: Send>(
    workers: &mut [W],
    jobs: &[J],
    work: impl Fn(&mut W, usize, &J) -> Option<R> + Sync,
    visit: impl FnMut(&J, R) -> ControlFlow<T> + Send,
) -> (usize, Option<T>) {
    let (next, state) = (AtomicUsize::new(0), Mutex::new((visit, BTreeMap::new(), 0, None)));
    let take_jobs = |worker: &mut W| {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(result) = jobs.get(index).and_then(|job| work(worker, index, job))
            && let Ok((visit, waiting, visited, found @ None)) = state.lock().as_deref_mut()
        {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(visited).filter(|_| found.is_none()) {
                *found = visit(&jobs[*visited], result).break_value();
                *visited += 1;
            }
            if found.is_some() {
                break;
            }
        }
        next.store(jobs.len(), Ordering::Relaxed);
    };
    thread::scope(|scope| {
        let mut busy = workers.iter_mut().take(jobs.len());
        let own = busy.next();
        busy.for_each(|worker| drop(scope.spawn(|| take_jobs(worker))));
        own.into_iter().for_each(take_jobs);
    });
    let (_, _, visited, found) = state.into_inner().expect("the scope passes on a panic");
    (visited, found)
}
