// `#verify` and `#bench`.

import { showNotice, showProgress, wordsOf } from "./notice.js";
import { bench, benchMachines, verify } from "./solstice.js";
import { hasWebGpu } from "./webgpu.js";

const USUAL_BOARDS = 500;
const MOST_BOARDS = 1_000_000;
/** In pixels, for a frame that is timed. */
const SIDES = { least: 16, most: 8192 };
const choices = { "Play the game": () => void (location.hash = "") };

/** A link may have capitals, and a sentence's full stop or bracket after it. */
const plainly = (address: string) => address.slice(0, 100).toLowerCase().replace(/(%[\da-f]{2}|[^\w=])+$/, "");

export const isCheck = (address: string) => /^(verify|bench)(=|$)/.test(plainly(address));

async function runVerify(setting: string | undefined): Promise<void> {
  const [boards, heading] = [Number(setting ?? USUAL_BOARDS), "Comparing the GPU with the CPU"];
  if (!Number.isInteger(boards) || boards < 1 || boards > MOST_BOARDS) throw new Error("#verify= takes a number of boards from 1 to 1000000");
  if (!(await hasWebGpu())) throw new Error("this browser has no WebGPU, so there is no GPU tracer to compare");
  showNotice({ heading, words: `Tracing ${boards} random boards and some machines on both, ray for ray…`, progress: 0 });
  const tick = (share: number) => {
    if (share < 1) showProgress(share);
    else showNotice({ heading, words: "Timing both tracers, and frames of this window's size. Keep this tab in front.", progress: null });
  };
  const inPixels = (side: number) => Math.min(Math.max(Math.round(side * devicePixelRatio), SIDES.least), SIDES.most);
  const { isEqual, report } = await verify(boards, inPixels(innerWidth), inPixels(innerHeight), tick);
  const words = isEqual ? "They agree on every ray." : "They differ. Please send us the report.";
  showNotice({ heading, words, report, choices });
  document.documentElement.dataset["verify"] = isEqual ? "equal" : "different";
}

async function runBenchOfMachines(): Promise<void> {
  const heading = "Timing machines";
  showNotice({ heading, words: "This takes about ten seconds, in which the page does not answer.", progress: null });
  // The timing never yields, so the notice must be painted before it starts.
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  showNotice({ heading, words: "Done.", report: benchMachines(), choices });
}

async function runBench(setting: string | undefined): Promise<void> {
  if (setting === "machines") return runBenchOfMachines();
  const [size, heading] = [setting?.split("x").map(Number) ?? [], "Timing frames"];
  const isSide = (side: number) => Number.isInteger(side) && side >= SIDES.least && side <= SIDES.most;
  if (setting !== undefined && (size.length !== 2 || !size.every(isSide))) throw new Error("#bench= takes the word machines, or a size such as 1920x1080, from 16 to 8192 a side");
  showNotice({ heading, words: "A tool is carried over the last level, out of sight. Keep this tab in front.", progress: null });
  showNotice({ heading, words: "Done.", report: await bench(Uint32Array.from(size)), choices });
}

export async function runCheck(address: string): Promise<void> {
  const [name, setting] = plainly(address).split("=");
  document.title = `Solstice: ${name}`;
  addEventListener("hashchange", () => location.reload());
  try {
    await (name === "verify" ? runVerify(setting) : runBench(setting));
  } catch (error) {
    showNotice({ heading: "The check could not be run", words: `The cause: ${wordsOf(error)}.`, choices });
  }
}
