/** `scripts/ship-reading-files.ts` makes each call the address of that file in the build. */
declare function SHIPPED_FILE(name: string): string;

export const SHIPPED = {
  characterMaps: (): string => SHIPPED_FILE('character-maps.zip'),
  ocrEngine: (): string => SHIPPED_FILE('ocr.wasm'),
  ocrWorker: (): string => SHIPPED_FILE('ocr-worker.js'),
  ocrEnglish: (): string => SHIPPED_FILE('ocr-english.bin'),
};

export async function fetchShipped(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}.`);
  return response;
}
