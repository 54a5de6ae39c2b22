import type { Screen, Sighting } from './screen.ts';

const shownOn = ({ questions, queued, answers }: Screen): string[] => [...questions, ...queued, ...answers];

/** Messages and answers, by their text. */
export type Findings = Record<'shown' | 'clicked' | 'lost' | 'misfiled' | 'repeated', string[]>;

/** The judge. It knows only what the panel has shown and what the sites have counted. */
export class Ledger {
  readonly #lost = new Set<string>();
  readonly #misfiled = new Set<string>();
  readonly #repeated = new Set<string>();
  /** The site of the conversation that was on screen when each message was typed, or each answer given. */
  readonly #homes = new Map<string, string>();
  readonly #shown = new Set<string>();
  readonly #replaced = new Set<string>();
  readonly #told = new Set<string>();

  see(sighting: Sighting): void {
    // A conversation that acts follows its tab, so the header may name another site.
    const home = this.#homes.get(sighting.questions[0]) ?? sighting.site;
    if (sighting.typed) this.#homes.set(sighting.typed, home);
    for (const answer of sighting.answers) if (!this.#homes.has(answer)) this.#homes.set(answer, home);
    for (const text of shownOn(sighting)) this.#shown.add(text);
  }

  /** The user has asked for another answer in its place. */
  replace(answer: string): void {
    this.#replaced.add(answer);
  }

  /** What belongs on this screen and is not there. */
  missingFrom(screen: Screen): string[] {
    const excused = [...shownOn(screen), ...this.#replaced, ...this.#lost, ...this.#misfiled];
    return [...this.#shown].filter(
      (text) => this.#homes.get(text) === screen.site && !excused.includes(text),
    );
  }

  /** Judges the screen of a tab in which no other site's conversation has acted. */
  judge(screen: Screen): void {
    for (const text of this.missingFrom(screen)) this.#lost.add(text);
    for (const [index, text] of shownOn(screen).entries()) {
      if (this.#homes.get(text) !== screen.site) {
        this.#misfiled.add(text);
        this.#lost.delete(text);
      }
      if (shownOn(screen).indexOf(text) !== index) this.#repeated.add(text);
    }
  }

  /** What has come to light since the last call. `clicks` are all that the sites have had, by order. */
  takeFindings(clicks: Map<string, Set<string>>): Findings {
    for (const [order, { size }] of clicks) if (size > 1) this.#repeated.add(order);
    const fresh = (kind: keyof Findings, texts: Iterable<string>): string[] =>
      [...texts].filter((text) => !this.#told.has(kind + text) && this.#told.add(kind + text));
    return {
      shown: fresh('shown', this.#shown),
      clicked: fresh('clicked', clicks.keys()),
      lost: fresh('lost', this.#lost),
      misfiled: fresh('misfiled', this.#misfiled),
      repeated: fresh('repeated', this.#repeated),
    };
  }
}
