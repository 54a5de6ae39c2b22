import { originOf } from '../base/site.ts';

/** What the executor keeps for the length of one run. Retry and Continue begin afresh. */
export class TurnRecord {
  /** The tab that the run has acted in, or gone on to. */
  workTabId?: number;
  /** Whose text the run has seen. */
  readonly origins = new Set<string>();
  readonly frameOrigins = new Set<string>();
  /** Origins that the user agreed to send something to. Reading what came of it needs no second yes. */
  readonly destinations = new Set<string>();
  /** For each place where the user said yes, the other origins that the conversation then held. */
  readonly yeses = new Map<string, string[]>();

  note({ origins = [], frameOrigins = [], source }: Seen): void {
    for (const origin of [...origins, source && originOf(source.url)]) if (origin) this.origins.add(origin);
    for (const origin of frameOrigins) if (origin) this.frameOrigins.add(origin);
  }

  seen(): { origins: string[]; frameOrigins: string[] } {
    return { origins: [...this.origins], frameOrigins: [...this.frameOrigins] };
  }

  withdrawYeses(): void {
    this.yeses.clear();
    this.destinations.clear();
  }
}

interface Seen {
  origins?: (string | undefined)[];
  frameOrigins?: (string | undefined)[];
  source?: { url: string };
}
