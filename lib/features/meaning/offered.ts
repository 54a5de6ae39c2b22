const FOLDER = 'https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main';

/** Where a model's two files can be fetched. */
export interface ModelSource {
  name: string;
  weights: string;
  vocabulary: string;
  bytes: number;
}

export const OFFERED: ModelSource = {
  name: 'all-MiniLM-L6-v2',
  weights: `${FOLDER}/onnx/model_quantized.onnx`,
  vocabulary: `${FOLDER}/tokenizer.json`,
  bytes: 23_700_000,
};

/** Announced when the model or its download has changed. */
export const MEANING_TOPIC = 'meaning';
