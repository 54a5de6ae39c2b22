import { SidelongError } from '../../lib/base/failure.ts';
import type { GatewayNote, GatewayTerms } from '../../lib/models/gateway-terms.ts';

interface Details extends Omit<GatewayNote, 'terms'> {
  /** The cause, for the owner's log alone. */
  forOwner?: string;
  waitMs?: number;
}

/** An answer other than the provider's. Its message is fit for a visitor to read. */
export class Refusal extends SidelongError {
  readonly status: number;
  readonly #details: Details;

  constructor(status: number, code: string, message: string, details: Details = {}) {
    super(code, message);
    this.status = status;
    this.#details = details;
  }

  /** In OpenAI's shape, which every client of such an endpoint understands. */
  toBody(terms: GatewayTerms): object {
    const { forOwner: _cause, waitMs: _wait, ...note } = this.#details;
    return { error: { code: this.code, message: this.message, sidelong: { ...note, terms } } };
  }

  toResponse(terms: GatewayTerms): Response {
    const { waitMs } = this.#details;
    const headers = waitMs === undefined ? undefined : { 'retry-after': `${Math.ceil(waitMs / 1000)}` };
    return Response.json(this.toBody(terms), { status: this.status, headers });
  }

  /** One line, whatever a visitor or a provider wrote. */
  toLogLine(): string {
    const cause = (this.#details.forOwner ?? this.message).replace(/[\p{C}\s]+/gu, ' ').slice(0, 500);
    return `Sidelong gateway: ${this.status} ${this.code}: ${cause}`;
  }
}
