export function splitDataUrl(url: string): { mediaType: string; data: string } {
  return { mediaType: url.slice('data:'.length, url.indexOf(';')), data: url.slice(url.indexOf(',') + 1) };
}
