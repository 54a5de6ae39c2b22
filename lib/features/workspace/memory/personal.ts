import { isObject, listOf, textOf } from '../../../base/json.ts';

const MAIL_AND_CHAT =
  /^https?:\/\/(?:[\w-]+\.)*?(?:(?:web)?mail|outlook|messages|messenger|whatsapp|telegram|slack|discord|teams)\.|\/(?:inbox|mail|messag(?:es|ing)|direct|dms?)(?:[/?#]|$)/i;
const PARTY = /^(?:from|to|sender|recipients?|participants?|cc)$/i;
const BODY = /^(?:body|message|messages|text|content|subject|snippet)$/i;
const MESSAGE_KIND = /^(?:e?mail|message|dm|sms|chat|direct[ _-]message)s?$/i;

function holdsMessage(value: unknown): boolean {
  if (typeof value === 'string') return /^From: .+\r?\n(?:To|Subject|Date): /m.test(value);
  if (!isObject(value)) return listOf(value).some(holdsMessage);
  const names = Object.keys(value);
  return (
    MESSAGE_KIND.test(textOf(value.kind ?? value.type) ?? '') ||
    (names.some((name) => PARTY.test(name)) && names.some((name) => BODY.test(name))) ||
    Object.values(value).some(holdsMessage)
  );
}

/** Whether a record may hold someone's messages, by where it comes from or by its shape. It errs towards yes. */
export function mayBePersonal(record: unknown, url: string): boolean {
  return MAIL_AND_CHAT.test(url) || holdsMessage(record);
}
