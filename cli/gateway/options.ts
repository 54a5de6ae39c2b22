/** Counts requests. Replace it with one that all instances share, such as Redis's `INCR` and `PEXPIRE`. */
export interface RateStore {
  /** Adds one to the key's count and gives the new count. The key may be forgotten after `ttlMs`. */
  increment(key: string, ttlMs: number): number | Promise<number>;
}

/** Sums what is spent. Replace it with one that all instances share, such as Redis's `INCRBY` and `PEXPIRE`. */
export interface BudgetStore {
  /** Adds a whole number, which may be negative, and gives the new sum. The key may be forgotten after `ttlMs`. */
  add(key: string, amount: number, ttlMs: number): number | Promise<number>;
}

/** A rating, or a question that the site did not answer. It holds nothing that names the visitor. */
export interface FeedbackEntry {
  /** The UTC date. */
  day: string;
  verdict: 'up' | 'down' | 'unanswered';
  /** The answer's. A later rating of it replaces an earlier one. */
  id: string;
  question: string;
  answer: string;
  /** The path of the page that it was asked on. */
  page: string;
}

export interface GatewayOptions {
  /** The provider's key. It is sent to `upstream` and nowhere else. A local server may need none. */
  key?: string;
  /** An OpenAI-compatible base URL. By default, OpenAI's. */
  upstream?: string;
  /** The API that the widget is told to use. By default, Responses for OpenAI and Chat Completions for others. */
  api?: 'chat' | 'responses';
  /** The origins of the pages that may call, your own included. */
  origins: string[];
  models: string[];
  /** The system prompt, which no request can replace. By default, the model is told to keep to your site. */
  instructions?: string;
  /** The Realtime model that client secrets are minted for. Without one, voice is off. */
  voiceModel?: string;
  /** By default, 2,000,000. */
  maxBodyBytes?: number;
  /** By default, 4,096. */
  maxOutputTokens?: number;
  /** The guesses that a visitor's pass takes on average. By default, 1,024. With 0, requests need no pass. */
  proofOfWork?: number;
  /** Runs before anything is counted or sent. Anything but `true` refuses the request. */
  authorize?(request: Request): boolean | Promise<boolean>;
  /** Who is calling: a user's id, or the address that your platform vouches for. Without it, whoever holds the pass. */
  visitor?(request: Request): string | null | undefined | Promise<string | null | undefined>;
  /** For each visitor. By default, 30 requests in 60 seconds, counted in this instance's memory. */
  rateLimit?: { requests?: number; windowSeconds?: number; store?: RateStore };
  /** In US dollars for each UTC day, summed in this instance's memory by default. */
  budget?: {
    /** By default, 10. */
    daily?: number;
    /** By default, a tenth of `daily`. */
    perVisitor?: number;
    /** For a million tokens. By default the model's listed price, or 3 and 15 if Sidelong knows none. */
    price?: { input: number; output: number };
    store?: BudgetStore;
  };
  /** Gets ratings and unanswered questions. Without it, the widget sends none. */
  feedback?(entry: FeedbackEntry): void | Promise<void>;
  /** Gets one line for each refusal. By default, `console.warn`. */
  log?(line: string): void;
}
