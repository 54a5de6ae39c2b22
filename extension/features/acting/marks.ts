import type { Mark } from '../../../lib/features/acting/primitives/snapshot.ts';

const COLOUR = '#c2185b';
const LABEL_PX = 13;

/** Outlines each control and writes its ref above it. `scale` is the picture's pixels to one of the page's. */
export function drawMarks(context: OffscreenCanvasRenderingContext2D, marks: Mark[], scale: number): void {
  context.font = `bold ${LABEL_PX - 2}px sans-serif`;
  context.textBaseline = 'top';
  context.strokeStyle = COLOUR;
  for (const { ref, x, y, width, height } of marks) {
    context.strokeRect(x * scale, y * scale, width * scale, height * scale);
    const top = Math.max(y * scale - LABEL_PX, 0);
    context.fillStyle = COLOUR;
    context.fillRect(x * scale, top, context.measureText(ref).width + 2, LABEL_PX);
    context.fillStyle = 'white';
    context.fillText(ref, x * scale + 1, top + 1);
  }
}
