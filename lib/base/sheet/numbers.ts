const SIGNED =
  /^(\()?([-+])?(\p{Sc}|[A-Z]{3} )?(-)? ?([\d.,' ]*\d(?:e[-+]?\d+)?) ?(\p{Sc}|[A-Z]{3}|kr\.?)?(-)?\)?$/iu;
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{2,3})*[,' ]\d{3})(?:\.\d+)?(?:e[-+]?\d+)?$/i;
const WITH_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?(?:e[-+]?\d+)?$/i;

export interface Amount {
  value: number;
  decimals: number;
  currency?: string;
}

/** A number as spreadsheets and shops write it, or undefined if it is none with that decimal sign. */
export function readAmount(text: string, decimalComma: boolean): Amount | undefined {
  const plain = text.normalize('NFKC').replace(/[−–]/g, '-').replace(/’/g, "'").trim();
  const [, bracket, sign, before, inner, digits = '', after, trailing] = SIGNED.exec(plain) ?? [];
  if (!digits || !(decimalComma ? WITH_COMMA : WITH_POINT).test(digits)) return undefined;
  const bare = decimalComma ? digits.replace(/[.' ]/g, '').replace(',', '.') : digits.replace(/[,' ]/g, '');
  const isNegative = bracket || sign === '-' || inner || trailing;
  return {
    value: isNegative ? -Number(bare) : Number(bare),
    decimals: /\.(\d+)$/.exec(bare)?.[1]?.length ?? 0,
    currency: (before ?? after)?.trim(),
  };
}

/** Whether a column has decimal commas, or a cell such as 1.234 that leaves it open. */
export function decimalSignOf(cells: string[]): { comma?: boolean; open?: string } {
  const both = cells.map((text) => ({ text, point: readAmount(text, false), comma: readAmount(text, true) }));
  const count = (fits: (it: (typeof both)[number]) => unknown): number => both.filter(fits).length;
  const [commas, points] = [count((it) => it.comma && !it.point), count((it) => it.point && !it.comma)];
  if (Boolean(commas) !== Boolean(points)) return { comma: commas > 0 };
  const open = both.find(({ point, comma }) => point && comma && point.value !== comma.value)?.text;
  return open ? { open } : { comma: commas > points };
}
