/** Counts requests. Replace it with one that all instances share, such as Redis's `INCR` and `PEXPIRE`. */
export interface RateStore {
  /** Adds one to the key's count and gives the new count. The key may be forgotten after `ttlMs`. */
  increment(key: string, ttlMs: number): number | Promise<number>;
}

export interface GatewayOptions {
  /** The provider's key. It is sent to `upstream` and nowhere else. A local server may need none. */
  key?: string;
  /** An OpenAI-compatible base URL. By default, OpenAI's. */
  upstream?: string;
  /** The origins of the pages that may call, your own included. */
  origins: string[];
  models: string[];
  /** The Realtime model that client secrets are minted for. Without one, voice is off. */
  voiceModel?: string;
  /** By default, 2,000,000. */
  maxBodyBytes?: number;
  /** By default, 4,096. */
  maxOutputTokens?: number;
  /** Runs before anything is counted or sent. Anything but `true` refuses the request. */
  authorize?(request: Request): boolean | Promise<boolean>;
  /** Who is calling: a user's id, or the address that your platform vouches for. Without it, all share one limit. */
  visitor?(request: Request): string | null | undefined | Promise<string | null | undefined>;
  /** By default, 30 requests in 60 seconds, counted in this instance's memory. */
  rateLimit?: { requests?: number; windowSeconds?: number; store?: RateStore };
}
