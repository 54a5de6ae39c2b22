import type { WllamaEngine } from '../../lib/models/on-device/wllama-model.ts';
import { callOffscreen } from '../chrome/offscreen.ts';

/** In the offscreen document a model stays loaded while panels close and this worker sleeps. */
export async function offscreenWllama(): Promise<WllamaEngine> {
  return {
    start: (answerId, call) => callOffscreen('wllama', 'start', answerId, call),
    next: (answerId) => callOffscreen('wllama', 'next', answerId),
    stop: (answerId) => callOffscreen('wllama', 'stop', answerId),
  };
}
