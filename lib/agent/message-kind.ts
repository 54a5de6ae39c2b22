// A guess from the words alone, for what to put in the first request. A wrong one costs the model one call.

const ACTS =
  'add|apply|archive|assign|attach|book|buy|cancel|change|check (?:in|out|off)|choose|clear|click|close|complete|connect|copy|create|delete|deploy|disable|download|drag|edit|enable|enter|fill|filter|go|insert|log|make|mark|move|navigate|open|order|pay|pick|post|press|publish|put|remove|rename|reorder|replace|reply|reserve|run|save|schedule|scroll|select|send|set|sign|sort|submit|subscribe|switch|tag|tick|toggle|turn|type|untick|update|upload';
const TASK = new RegExp(
  `(?:^|[.,;:!?\\n] *|\\bthen )(?:(?:please|now|and|also|just|(?:can|could|would|will) you|i (?:want|need|would like) (?:you )?to|help me) )*(?:${ACTS})\\b`,
  'i',
);
const QUESTION =
  /[?？؟¿]|^(?:please )?(?:wh(?:at|o|y|en|ere|ich)|how|is|are|does|do|did|explain|summari[sz]e|translate|tell|describe|define|compare|list|give)\b/i;
const MIN_BYTES = 12;

/** `unclear` may be a task or a question, as is any message in another language that has no question mark. */
export function kindOfMessage(text: string): 'task' | 'question' | 'unclear' | 'greeting' {
  const start = text.trim().slice(0, 2000);
  if (TASK.test(start)) return 'task';
  if (QUESTION.test(start)) return 'question';
  return new TextEncoder().encode(start).length < MIN_BYTES ? 'greeting' : 'unclear';
}
