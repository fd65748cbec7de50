// Letters that the game's font lacks, drawn with the browser's.

/** A letter with a tower of accents is cut off at so many times its size. */
const LONGEST_SIDE = 4;

let pen: OffscreenCanvasRenderingContext2D | null = null;

export function drawLetter(letter: string, size: number): Float32Array {
  pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return new Float32Array();
  const font = `${size}px system-ui, sans-serif`;
  pen.font = font;
  const box = pen.measureText(letter);
  const reach = (length: number) => Math.ceil(Math.min(length, (LONGEST_SIDE * size) / 2)) + 1;
  const [left, top] = [reach(box.actualBoundingBoxLeft), reach(box.actualBoundingBoxAscent)];
  const width = Math.max(1, left + reach(box.actualBoundingBoxRight));
  const height = Math.max(1, top + reach(box.actualBoundingBoxDescent));
  // A new size clears the canvas, and its font.
  Object.assign(pen.canvas, { width, height });
  pen.font = font;
  pen.fillText(letter, left, top);
  const coverage = pen.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 3);
  return Float32Array.from([box.width, -left, -top, width, height, ...coverage]);
}
