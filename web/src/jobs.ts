// Jobs in Web Workers. A lane runs one at a time. A running job hears nothing, so it is cancelled by ending its worker.

import { mayUseWebGpu } from "./webgpu.js";

export type Order = { program: WebAssembly.Module } | (Job & { mayUseWebGpu: boolean });
export type News = { stage: number; steps: number } | { answer: Uint8Array; isLast: boolean } | { crash: string };

interface Job {
  kind: string;
  job: Uint8Array;
}

interface Lane {
  worker?: Worker;
  waiting?: Job;
  answer?: Uint8Array;
  stage: number;
  steps: number;
}

const MOST_IDLE_WORKERS = 2;
const PROGRESS_MS = 100;

const lanes = new Map<number, Lane>();
const idle: Worker[] = [];
let employer: { program: WebAssembly.Module; newWorker: () => Worker; onCrash: (message: string) => void } | undefined;
let lastTold = 0;

export function prepareJobs(program: WebAssembly.Module, newWorker: () => Worker, onCrash: (message: string) => void): void {
  employer = { program, newWorker, onCrash };
}

function hire(): Worker {
  if (!employer) throw new Error("a job was started before the program was loaded");
  const worker = employer.newWorker();
  worker.onerror = (event) => employer?.onCrash(event.message || "A background worker could not be started.");
  worker.postMessage({ program: employer.program } satisfies Order);
  return worker;
}

function startNext(lane: Lane): void {
  if (!lane.waiting || lane.worker) return;
  const worker = (lane.worker = idle.pop() ?? hire());
  worker.onmessage = ({ data: news }: MessageEvent<News>) => {
    if ("crash" in news) return employer?.onCrash(news.crash);
    if ("stage" in news) return void Object.assign(lane, news);
    lane.answer = news.answer;
    if (!news.isLast) return;
    lane.worker = undefined;
    if (idle.length < MOST_IDLE_WORKERS) idle.push(worker);
    else worker.terminate();
    startNext(lane);
  };
  worker.postMessage({ ...lane.waiting, mayUseWebGpu: mayUseWebGpu() } satisfies Order);
  lane.waiting = undefined;
}

/** It takes the place of a job that has not begun. */
export function queueJob(number: number, kind: string, job: Uint8Array): void {
  const lane = lanes.get(number) ?? { stage: 0, steps: 0 };
  lanes.set(number, Object.assign(lane, { waiting: { kind, job: job.slice() } }));
  startNext(lane);
}

export function cancelJobs(number: number): void {
  const worker = lanes.get(number)?.worker;
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  lanes.delete(number);
}

export function isBusy(number: number): boolean {
  const lane = lanes.get(number);
  return Boolean(lane?.worker ?? lane?.answer);
}

export function takeAnswer(number: number): Uint8Array | undefined {
  const lane = lanes.get(number);
  const answer = lane?.answer;
  if (lane) lane.answer = undefined;
  return answer;
}

export function progressOf(number: number): Float64Array {
  return Float64Array.of(lanes.get(number)?.stage ?? 0, lanes.get(number)?.steps ?? 0);
}

// The rest is called in a worker.

export function tell(news: News): void {
  postMessage(news);
}

export function tellProgress(stage: number, steps: number): void {
  if (employer || performance.now() < lastTold + PROGRESS_MS) return;
  lastTold = performance.now();
  tell({ stage, steps });
}

export function tellAnswer(answer: Uint8Array): void {
  tell({ answer: answer.slice(), isLast: false });
}
