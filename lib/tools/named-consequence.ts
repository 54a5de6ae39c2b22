import { type Consequence, consequenceOf } from '../page/consequence.ts';

const LOOKS = /^(?:get|list|read|find|search|show|view)\b/i;
const GOES_ON = /\b(?:and|then)\b/i;

/** Which of paying, sending and deleting a tool's or an action's name speaks of. `get_post` does none of these. */
export function namedConsequence(name: string): Consequence | undefined {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_.-]+/g, ' ');
  return !LOOKS.test(words) || GOES_ON.test(words) ? consequenceOf(words) : undefined;
}

export function soundsConsequential(name: string): boolean {
  return namedConsequence(name) !== undefined;
}
