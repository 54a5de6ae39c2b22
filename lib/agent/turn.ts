import type { UserMessage } from '../chat/transcript.ts';
import type { AnswerWriter } from '../host/answer-writer.ts';
import type { Model } from '../models/model.ts';
import type { ToolContext } from '../tools/tool.ts';

/** All that answering one prompt is handed. */
export interface Turn extends Omit<ToolContext, 'budgetTokens'> {
  prompt: UserMessage;
  /** Absent until the user picks one. */
  model?: Model;
  answer: AnswerWriter;
}

export type ModelTurn = Turn & { model: Model };
