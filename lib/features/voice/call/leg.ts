import type { Channel } from './connection.ts';
import type { Floor } from './floor.ts';
import type { Transcriber } from './transcriber.ts';

/** What lasts only as long as one connection. */
export interface Leg {
  channel: Channel;
  floor: Floor;
  transcriber: Transcriber;
  model: string;
  /** The tools that were last offered, as JSON. */
  tools: string;
}
