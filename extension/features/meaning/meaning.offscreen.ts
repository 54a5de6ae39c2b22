import { env } from 'onnxruntime-web/wasm';

// More threads would need a worker made from text, which an extension's policy forbids.
env.wasm.numThreads = 1;

export { compare, tryOut, unload } from '../../../lib/features/meaning/engine.ts';
