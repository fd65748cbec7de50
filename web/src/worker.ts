// A Web Worker: an instance of the program of its own, which runs the jobs that it is sent.

import { lastWords } from "./host.js";
import { type Order, tell } from "./jobs.js";
import instantiate, { runJob } from "./solstice.js";
import { giveUpWebGpu } from "./webgpu.js";

let isReady: Promise<unknown> | undefined;
const tellOf = (error: unknown) => tell({ crash: lastWords || String(error) });

onmessage = async ({ data: order }: MessageEvent<Order>) => {
  if ("program" in order) return void (isReady = instantiate({ module_or_path: order.program }));
  await isReady;
  if (!order.mayUseWebGpu) giveUpWebGpu();
  tell({ answer: await runJob(order.kind, order.job), isLast: true });
};
addEventListener("error", (event) => tellOf(event.message));
addEventListener("unhandledrejection", (event) => tellOf(event.reason));
