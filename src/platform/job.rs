//! Jobs: data in and data out, with progress and cancel. Both can be serialised, so a job can run where it shares no
//! memory with its caller.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::JobContext;

/// Every job is also listed in `edges/web/worker.rs`, so that a Web Worker can run it.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    /// `report` hands over an answer that is not yet whole.
    fn run(self, context: &JobContext, report: &dyn Fn(Self::Answer)) -> Self::Answer;

    /// A job that waits for a device has this of its own, since a Web Worker cannot block on one.
    #[cfg(web)]
    async fn run_in_a_browser(self, context: &JobContext, report: &dyn Fn(Self::Answer)) -> Self::Answer {
        self.run(context, report)
    }
}
