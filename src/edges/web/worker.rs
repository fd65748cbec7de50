//! What a Web Worker runs.

use std::any::type_name;

use wasm_bindgen::prelude::*;

use crate::edges::app::cpu_jobs::{CaseOnShow, CompareJob};
use crate::games::edit::{CheckJob, ProofJob, RepairJob, TableFileJob, TablePageJob};
use crate::games::flow::ReviewJob;
use crate::games::play::{AdviceJob, FormerRequest, LeastJob, LevelRequest, StepsJob};
use crate::platform::browser::host;
use crate::platform::{Job, JobContext};
use crate::reasoning::judge::JudgeRequest;
use crate::views::ui::Export;

async fn run<J: Job>(job: &[u8]) -> Result<Vec<u8>, postcard::Error> {
    let report = |part| postcard::to_allocvec(&part).into_iter().for_each(|bytes| host::tell_answer(&bytes));
    postcard::to_allocvec(&postcard::from_bytes::<J>(job)?.run_in_a_browser(&JobContext::on_threads(1), &report).await)
}

/// Returns the last answer.
#[wasm_bindgen(js_name = runJob)]
pub async fn run_job(kind: String, job: Vec<u8>) -> Result<Vec<u8>, JsError> {
    macro_rules! run_any_of {
        ($($kind:ty),+) => {$(
            if kind == type_name::<$kind>() {
                return run::<$kind>(&job).await.map_err(|error| JsError::new(&error.to_string()));
            }
        )+};
    }
    run_any_of!(
        AdviceJob,
        CaseOnShow,
        CheckJob,
        CompareJob,
        Export,
        FormerRequest,
        JudgeRequest,
        LeastJob,
        LevelRequest,
        ProofJob,
        RepairJob,
        ReviewJob,
        StepsJob,
        TableFileJob,
        TablePageJob
    );
    Err(JsError::new(&format!("no job is called {kind}")))
}
