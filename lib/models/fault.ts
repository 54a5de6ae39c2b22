/** A failure as the wire showed it, before `explainFault` puts it into words. */
export class Fault extends Error {
  readonly kind: 'refused' | 'unreachable' | 'stalled' | 'cut' | 'not-a-model';
  /** Absent for an error inside a stream. */
  readonly status?: number;
  readonly body?: unknown;
  readonly headers?: Headers;

  constructor(kind: Fault['kind'], answer?: Pick<Fault, 'status' | 'body' | 'headers'>) {
    super(kind);
    this.kind = kind;
    this.status = answer?.status;
    this.body = answer?.body;
    this.headers = answer?.headers;
  }
}

/** For a stream that the provider's safety filter ended. */
export function filtered(reason = ''): Fault {
  const why = /recitation/i.test(reason) ? ' for quoting too much. Ask for it in other words' : '';
  return new Fault('refused', {
    body: { code: 400, message: `Its content filter stopped the answer${why}.` },
  });
}
