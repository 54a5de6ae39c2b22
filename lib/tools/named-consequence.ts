import { consequenceOf } from '../page/primitives/consequence.ts';

const LOOKS = /^(?:get|list|read|find|search|show|view)\b/i;
const GOES_ON = /\b(?:and|then)\b/i;

/** Whether a tool's or an action's name says that it pays, sends or deletes. `get_post` does none of these. */
export function soundsConsequential(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_.-]+/g, ' ');
  return (!LOOKS.test(words) || GOES_ON.test(words)) && consequenceOf(words) !== undefined;
}
