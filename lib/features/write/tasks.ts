export const TASKS = ['fix', 'shorten', 'formal', 'friendly', 'translate', 'reply'] as const;

export type Task = (typeof TASKS)[number];
export type Wish = { task: Task; language?: string } | { typed: string };
