export { next, start, stop } from '../../lib/models/on-device/wllama-engine.ts';
