import { mapOf, staticAction } from './site.ts';

/** The most that instructions and tool schemas may take of a request, in tokens: on any site, and on one with a map. */
export const BUDGETS = { plain: 1200, mapped: 1700 };

/** Longer than what the model is shown of it. */
export const GUIDANCE = {
  English: 'Open the board first, then move one card at a time and check its list. '.repeat(30),
  Japanese: 'まずボードを開き、カードを一枚ずつ移動して、そのリストを確認してください。'.repeat(30),
};

/** The files of a site folder that brings every site tool on offer: a map with guidance and a declared file. */
export const fullSite = (prompt: string) => ({
  'actions.json': mapOf([staticAction('help', 'Call us.')], {
    prompt,
    x_actions: { files: [{ id: 'skill', path: 'SKILL.md', kind: 'skill' }] },
  }),
  'SKILL.md': 'How to work here.',
});

/** The part of a Chat Completions request that does not depend on what was said. */
export const overheadOf = ({ messages, tools }): string => messages[0].content + JSON.stringify(tools);
