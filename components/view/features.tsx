import { type ComponentType, createContext, type ReactNode, useCallback, useContext, useMemo } from 'react';
import type { Questions, Reply } from '../../lib/chat/question.ts';
import type { AssistantMessage, Message, Prompt } from '../../lib/chat/transcript.ts';
import type { Session } from '../../lib/host/store.ts';
import type { AnswerNotes } from '../../lib/store/history/markdown-export.ts';
import { StringOverrides } from '../strings/use-strings.ts';
import { deferredQuietly } from '../ui/deferred.tsx';
import type { MenuContext, MenuSource } from './menu-source.ts';
import { useSessionState } from './session-context.ts';

/** How the calls of one tool show in an answer. */
export interface ToolCard {
  /** It only reads the page, and is worded as that. */
  reads?: boolean;
  /** Its work shows on the page or in a receipt, so a site's visitor gets no line for it. */
  quiet?: boolean;
  /** Running it again goes on where it stopped, and repeats nothing. */
  resumes?: boolean;
  /** A name that says more than the tool's. */
  label?(args: unknown): string | undefined;
  /** The part of its details that the user who ran it wants. */
  value?(details: unknown): unknown;
}

/** Places that take a component with no props. A feature may add one for others to fill. */
export interface Slots {
  /** Among the buttons at the top. */
  header?: ComponentType;
  /** In the empty chat. */
  starters?: ComponentType;
  /** Above the composer, from top to bottom: chips, cards, what the draft holds, a live run's bar. */
  chips?: ComponentType;
  cards?: ComponentType;
  draft?: ComponentType;
  liveBar?: ComponentType;
  /** Below every screen. */
  footer?: ComponentType;
  /** In Settings, under Appearance and under Permissions. */
  permissions?: ComponentType;
  appearance?: ComponentType;
}

export interface AnswerProps {
  answer: AssistantMessage;
}

export interface QuestionProps<Kind extends keyof Questions> {
  question: Questions[Kind];
  onReply(reply: Reply): void;
}

/** What a feature adds to the chat. It shows while the host has the feature of that name. */
export interface FeatureView extends Slots {
  name: string;
  /** Sections of Settings are sorted by `order`. The model's is at 0 and permissions at 50. */
  settings?: { order: number; Section: ComponentType };
  screens?: Record<string, ComponentType>;
  /** By the character that opens the menu. */
  menus?: Record<string, MenuSource>;
  composerButton?: ComponentType<{ focusComposer(): void }>;
  /** Sees each file that is added to the draft. True if it took the file, as being of its kind. */
  attach?(file: File, context: MenuContext): Promise<boolean>;
  /** Above a question: what was added to it. */
  promptParts?: ComponentType<{ prompt: Prompt }>;
  /** In place of an answer's plain Markdown. */
  answerText?: ComponentType<AnswerProps & { text: string }>;
  /** Below an answer that has ended, and among its buttons. */
  afterAnswer?: ComponentType<AnswerProps>;
  answerActions?: ComponentType<AnswerProps>;
  /** What must go with an answer that is copied or exported, for it to stay as checkable as on screen. */
  answerNotes?(localize: MenuContext['localize']): Promise<AnswerNotes>;
  /** In place of the whole message, if it is the feature's own. */
  message?(message: Message): ComponentType<{ message: Message; last: boolean }> | undefined;
  questions?: { [Kind in keyof Questions]?: ComponentType<QuestionProps<Kind>> };
  tools?: Record<string, ToolCard>;
  /** Connects a provider with no key to paste. */
  signIn?: { provider: string; run(session: Session): Promise<void> };
}

export const FeatureViews = createContext<FeatureView[]>([]);

/** The views of the host's features, in the order of its list. */
export function useFeatures(): FeatureView[] {
  const views = useContext(FeatureViews);
  const names = useSessionState(({ features }) => features.join());
  return useMemo(
    () => names.split(',').flatMap((name) => views.filter((view) => view.name === name)),
    [views, names],
  );
}

export function Slot({ name }: { name: keyof Slots }): ReactNode {
  return useFeatures().map(({ [name]: Part, name: key }) => Part && <Part key={key} />);
}

export function useToolCards(): (tool?: string) => ToolCard {
  const cards = new Map(useFeatures().flatMap(({ tools = {} }) => Object.entries(tools)));
  return (tool = '') => cards.get(tool) ?? {};
}

/** A part that loads only once the host has announced its topic, so that a widget's first bytes stay few. */
export function onceAnnounced(topic: string, load: () => Promise<ComponentType>): ComponentType {
  const Part = deferredQuietly(load);
  return () => useSessionState(({ revisions }) => topic in revisions) && <Part />;
}

/** Gives the function that loads every feature's `answerNotes`. */
export function useAnswerNotes(): () => Promise<AnswerNotes> {
  const features = useFeatures();
  const overrides = useContext(StringOverrides);
  return useCallback(async () => {
    const all = await Promise.all(
      features.map(({ answerNotes }) => answerNotes?.((section) => ({ ...section, ...overrides }))),
    );
    return (messages) => all.flatMap((notes) => notes?.(messages) ?? []);
  }, [features, overrides]);
}
