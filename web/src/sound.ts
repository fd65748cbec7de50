// Plays the program's samples, a little ahead of time. A browser allows that only after a press.

import { isAudible, nextSamples } from "./solstice.js";

const PIECE_FRAMES = 1024;
const FEED_MS = 20;
/** How far ahead it plays, at first and at most. A slow page needs more, and hears its effects that much later. */
const LEAD_SECONDS = [0.07, 0.35] as const;
/** Long enough for a fade to silence. */
const LAST_FADE_MS = 500;

let context: AudioContext | undefined;
let feeder: number | undefined;
let [playedUpTo, lastAudible] = [0, 0];
let lead: number = LEAD_SECONDS[0];

function feed(context: AudioContext): void {
  if (isAudible()) lastAudible = performance.now();
  if (performance.now() > lastAudible + LAST_FADE_MS) return stopSound();
  const [rate, now] = [context.sampleRate, context.currentTime];
  if (playedUpTo < now * rate) {
    if (playedUpTo > 0) lead = Math.min(1.3 * lead, LEAD_SECONDS[1]);
    playedUpTo = Math.ceil((now + 0.02) * rate);
  }
  for (; playedUpTo < (now + lead) * rate; playedUpTo += PIECE_FRAMES) {
    const [samples, buffer] = [nextSamples(rate, PIECE_FRAMES), context.createBuffer(2, PIECE_FRAMES, rate)];
    for (const side of [0, 1]) buffer.getChannelData(side).set(samples.subarray(side * PIECE_FRAMES, (side + 1) * PIECE_FRAMES));
    const piece = new AudioBufferSourceNode(context, { buffer });
    piece.connect(context.destination);
    piece.start(playedUpTo / rate);
  }
}

/** To be called from a press. */
export function allowSound(): void {
  context ??= new AudioContext();
  if (feeder !== undefined) void context.resume();
  followSound();
}

/** Starts the stream if there is something to hear. It stops by itself. */
export function followSound(): void {
  const device = context;
  if (!device || feeder !== undefined || !isAudible()) return;
  [playedUpTo, lastAudible] = [0, performance.now()];
  void device.resume();
  feeder = setInterval(() => feed(device), FEED_MS);
  // The program drops the cues that came before the first samples, and the press that led here is about to cause some.
  feed(device);
}

export function stopSound(): void {
  clearInterval(feeder);
  feeder = undefined;
  void context?.suspend();
}
