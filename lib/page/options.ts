import { collapse } from './text.ts';

const ASKS =
  /^\P{L}*(?:please|choose|select|pick|bitte|(?:aus)?wählen?|choisi(?:r|ssez)|s[ée]lec[ct]?ion\p{L}*|elige|escolha|scegli|seleziona|kies|välj|wybierz|выберите)(?!\p{L})|^[^\p{L}\p{N}]*$|(?:…|\.{3})$|^--|选择|選択|선택/iu;
/** An option with no value that is an answer all the same, as in a filter. */
const NO_RESTRICTION =
  /^\P{L}*(?:all|any|none|no|alle|keine?|tou(?:s|tes)|aucune?|tod[oa]s|ningun[oa]|tutt[ie]|geen)\b/iu;

/** The first option, when it only asks for a choice: “Choose…”. */
function isPlaceholder({ index, label, value }: HTMLOptionElement, select: HTMLSelectElement): boolean {
  if (index > 0) return false;
  if (value === '') return select.required || !NO_RESTRICTION.test(label);
  return ['0', '-1', label].includes(value) && ASKS.test(collapse(label));
}

/** The options that a person could give as their answer. */
export function realOptions(select: HTMLSelectElement): HTMLOptionElement[] {
  return [...select.options].filter(
    (option) => !option.matches(':disabled, [hidden]') && !isPlaceholder(option, select),
  );
}
