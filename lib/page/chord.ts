import { SidelongError } from '../base/failure.ts';

export type Modifier = 'alt' | 'control' | 'meta' | 'shift';

export interface Chord {
  key: string;
  code: string;
  /** Deprecated, and still what many editors read. */
  keyCode: number;
  modifiers: Modifier[];
}

const MODIFIERS = new Map<string, Modifier>([
  ['alt', 'alt'],
  ['option', 'alt'],
  ['control', 'control'],
  ['ctrl', 'control'],
  ['meta', 'meta'],
  ['cmd', 'meta'],
  ['command', 'meta'],
  ['shift', 'shift'],
]);

const NAMED_KEYS = Object.entries({
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
});

const ALIASES = new Map(Object.entries({ esc: 'escape', return: 'enter', del: 'delete', space: ' ' }));

const PUNCTUATION: [characters: string, code: string, keyCode: number][] = [
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];

export function parseModifiers(names: string[]): Modifier[] {
  const parsed = names.map((name) => {
    const modifier = MODIFIERS.get(name.trim().toLowerCase());
    if (modifier) return modifier;
    throw new SidelongError('invalid_key', `"${name}" is not a modifier. Use Control, Shift, Alt or Meta.`);
  });
  return [...new Set(parsed)];
}

function parseKey(name: string): Omit<Chord, 'modifiers'> {
  const wanted = ALIASES.get(name.toLowerCase()) ?? name;
  if ([...wanted].length === 1) {
    if (/[a-z\d]/i.test(wanted)) {
      const capital = wanted.toUpperCase();
      return {
        key: wanted,
        code: (/\d/.test(wanted) ? 'Digit' : 'Key') + capital,
        keyCode: capital.charCodeAt(0),
      };
    }
    const [, code = '', keyCode = 0] = PUNCTUATION.find(([characters]) => characters.includes(wanted)) ?? [];
    return { key: wanted, code, keyCode };
  }
  const spellings = [wanted.toLowerCase(), `arrow${wanted.toLowerCase()}`];
  const named = NAMED_KEYS.find(([key]) => spellings.includes(key.toLowerCase()));
  if (named) return { key: named[0], code: named[0], keyCode: named[1] };
  throw new SidelongError('invalid_key', `"${name}" is not a key. To type text, use text.insert.`);
}

/** Whether it can be pressed by itself, unlike Shift, Caps Lock or a volume key. */
export function isKey(name: string): boolean {
  if (/^(?:Control|Meta|Shift|Alt)$/.test(name)) return false;
  try {
    return Boolean(parseKey(name));
  } catch {
    return false;
  }
}

/** Reads `Enter`, `a` or `Control+Shift+End`. */
export function parseChord(chord: string, held: string[] = []): Chord {
  const parts = chord.split(/\+(?!$)/);
  const pressed = parseKey(parts.pop() ?? '');
  const modifiers = parseModifiers([...held, ...parts]);
  if (modifiers.includes('shift') && /^[a-z]$/.test(pressed.key)) pressed.key = pressed.key.toUpperCase();
  // Shortcuts are written Control+A, and the key that the page expects is the small letter.
  if (modifiers.length && !modifiers.includes('shift') && /^[A-Z]$/.test(pressed.key)) {
    pressed.key = pressed.key.toLowerCase();
  }
  return { ...pressed, modifiers };
}

export function isShortcut({ modifiers }: Chord): boolean {
  return modifiers.some((modifier) => modifier !== 'shift');
}

/** The character that the chord types, if it types one. */
export function characterOf(chord: Chord): string | undefined {
  return [...chord.key].length === 1 && !isShortcut(chord) ? chord.key : undefined;
}
