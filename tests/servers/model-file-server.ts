import { onTestFinished } from 'vitest';
import { listen } from './listen.ts';

/** Serves one file at every path, with ranges and CORS, as Hugging Face does. A test may change the fields as it goes. */
export async function serveModelFile(bytes: Buffer) {
  const file = {
    bytes,
    etag: '"first"',
    /** Responses go no further than this byte, and then hang. */
    holdAt: Infinity,
    /** Each request's `Range`. */
    ranges: [],
  };
  const server = await listen(({ headers: { range } }, response) => {
    file.ranges.push(range);
    const from = Number(/^bytes=(\d+)-$/.exec(range)?.[1] ?? 0);
    const { length } = file.bytes;
    response.writeHead(range ? 206 : 200, {
      'access-control-allow-origin': '*',
      'access-control-expose-headers': 'etag',
      'content-length': length - from,
      etag: file.etag,
      ...(range && { 'content-range': `bytes ${from}-${length - 1}/${length}` }),
    });
    response.write(file.bytes.subarray(from, Math.min(file.holdAt, length)));
    if (file.holdAt >= length) response.end();
  });
  onTestFinished(server.close);
  return Object.assign(file, { url: `${server.origin}/scripted.gguf`, close: server.close });
}
