//! What the page does for the program. `web/src/host.ts` exports each under the same name.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = readStored, catch)]
    pub fn read_stored(path: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(js_name = writeStored, catch)]
    pub fn write_stored(path: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = removeStored, catch)]
    pub fn remove_stored(path: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = storedPaths, catch)]
    pub fn stored_paths() -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(js_name = tryLock)]
    pub fn try_lock(path: &str) -> bool;
    pub fn unlock(path: &str);

    /// The file comes back through [`super::receive_chosen_file`].
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
    pub fn download(name: &str, bytes: &[u8]);
    /// One of the files that a page is published from, if it has arrived.
    #[wasm_bindgen(js_name = siteFile)]
    pub fn site_file(name: &str) -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = queueJob)]
    pub fn queue_job(lane: u32, kind: &str, job: &[u8]);
    #[wasm_bindgen(js_name = cancelJobs)]
    pub fn cancel_jobs(lane: u32);
    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(lane: u32) -> bool;
    #[wasm_bindgen(js_name = takeAnswer)]
    pub fn take_answer(lane: u32) -> Option<Vec<u8>>;
    /// The stage and the steps.
    #[wasm_bindgen(js_name = progressOf)]
    pub fn progress_of(lane: u32) -> Vec<f64>;
    /// These two are for a job to call, in its worker.
    #[wasm_bindgen(js_name = tellProgress)]
    pub fn tell_progress(stage: usize, steps: f64);
    #[wasm_bindgen(js_name = tellAnswer)]
    pub fn tell_answer(answer: &[u8]);

    /// In pixels: its advance, and the left, top, width and height of its picture. Then that picture's coverage, to 255.
    #[wasm_bindgen(js_name = drawLetter)]
    pub fn draw_letter(letter: &str, size: f32) -> Vec<f32>;

    /// Milliseconds since 1970, and the minutes that the user's time is ahead of UTC.
    #[wasm_bindgen(js_name = timeAndOffset)]
    pub fn time_and_offset() -> Vec<f64>;
    /// Lets the browser do whatever else it has to.
    #[wasm_bindgen(js_name = nextTask)]
    pub async fn next_task();
    #[wasm_bindgen(js_name = noteCrash)]
    pub fn note_crash(message: &str);
    /// Writes a line to the browser's console.
    pub fn warn(line: &str);

    /// False once the page draws with WebGL2, by choice or because WebGPU has failed.
    #[wasm_bindgen(js_name = mayUseWebGpu)]
    pub fn may_use_webgpu() -> bool;
    #[wasm_bindgen(js_name = listenForGpuErrors)]
    pub fn listen_for_gpu_errors(device: &JsValue, tell: JsValue);
}
