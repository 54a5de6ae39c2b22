import sniff from 'html-encoding-sniffer';

/** A page must name its charset within this many bytes. */
const HEAD_BYTES = 1024;

/** By its byte order mark, its header or its own declaration, as a browser would. */
function decoderFor(head: Uint8Array, contentType: string): TextDecoder {
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(new TextDecoder().decode(head.subarray(0, 100)));
  // Only HTML can name its charset in a tag. Of any other text, the mark is all that counts.
  const encoding = sniff(contentType.includes('text/html') ? head : head.subarray(0, 3), {
    transportLayerEncodingLabel: (/charset=["']?([\w.:-]+)/i.exec(contentType) ?? declared)?.[1],
    defaultEncoding: 'UTF-8',
  });
  return new TextDecoder(encoding === 'replacement' ? 'utf-8' : encoding);
}

export function decoding(contentType: string): TransformStream<Uint8Array, string> {
  let head: Uint8Array = new Uint8Array();
  let decoder: TextDecoder | undefined;
  return new TransformStream({
    transform: (chunk, out) => {
      if (decoder) return out.enqueue(decoder.decode(chunk, { stream: true }));
      head = head.length ? Uint8Array.from([...head, ...chunk]) : chunk;
      if (head.length < HEAD_BYTES) return;
      decoder = decoderFor(head, contentType);
      out.enqueue(decoder.decode(head, { stream: true }));
    },
    flush: (out) => out.enqueue(decoder?.decode() ?? decoderFor(head, contentType).decode(head)),
  });
}
