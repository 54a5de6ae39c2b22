import { SidelongError } from '../../lib/base/failure.ts';

/** An answer other than the provider's. Its message is fit for a visitor to read. */
export class Refusal extends SidelongError {
  readonly status: number;
  readonly headers?: Record<string, string>;

  constructor(status: number, code: string, message: string, headers?: Record<string, string>) {
    super(code, message);
    this.status = status;
    this.headers = headers;
  }

  /** In OpenAI's shape, which every client of such an endpoint understands. */
  toResponse(): Response {
    const { status, headers, code, message } = this;
    return Response.json({ error: { code, message } }, { status, headers });
  }
}
