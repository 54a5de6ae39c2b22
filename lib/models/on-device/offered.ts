/** For any model in wllama. More would cost memory, and minutes of reading on a CPU. */
export const DEFAULT_CONTEXT_TOKENS = 8192;

export interface OfferedModel {
  /** The file's name. */
  id: string;
  name: string;
  url: string;
  /** Approximate. */
  bytes: number;
}

function onHuggingFace(name: string, repository: string, id: string, gigabytes: number): OfferedModel {
  return { id, name, url: `https://huggingface.co/${repository}/resolve/main/${id}`, bytes: gigabytes * 1e9 };
}

/** Small instruct models that fit wllama's limit, smallest first. */
export const offeredModels: readonly OfferedModel[] = [
  onHuggingFace('LFM2.5 350M', 'LiquidAI/LFM2.5-350M-GGUF', 'LFM2.5-350M-Q4_K_M.gguf', 0.23),
  onHuggingFace('Qwen3.5 0.8B', 'unsloth/Qwen3.5-0.8B-GGUF', 'Qwen3.5-0.8B-Q4_K_M.gguf', 0.53),
  onHuggingFace('MiniCPM5 1B', 'openbmb/MiniCPM5-1B-GGUF', 'MiniCPM5-1B-Q4_K_M.gguf', 0.69),
  onHuggingFace('Qwen3.5 2B', 'unsloth/Qwen3.5-2B-GGUF', 'Qwen3.5-2B-Q6_K.gguf', 1.6),
  onHuggingFace('Qwen3.5 4B', 'unsloth/Qwen3.5-4B-GGUF', 'Qwen3.5-4B-UD-Q2_K_XL.gguf', 1.9),
];

export function findOffered(id: string): OfferedModel | undefined {
  return offeredModels.find((model) => model.id === id);
}

export function nameOfFile(id: string): string {
  return findOffered(id)?.name ?? id;
}
