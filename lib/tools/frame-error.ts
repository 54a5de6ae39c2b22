import { SidelongError } from '../base/failure.ts';

/** A failure inside a frame of another origin. Its message may quote that frame, and so counts as its text. */
export class FrameError extends SidelongError {}
