import { read, utils } from '@e965/xlsx';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toCsv } from '../../../base/sheet/csv.ts';
import { planTable } from './plan.ts';
import { fieldsOf } from './values.ts';
import { toXlsx } from './xlsx.ts';

const fieldsWith = (properties, required = Object.keys(properties)) => fieldsOf({ properties, required });
const text = { type: 'string' };
const [ONE, TWO] = [fieldsWith({ name: text }), fieldsWith({ a: text, b: text })];
const CLAIM = fieldsWith(
  {
    employee: text,
    day: { type: 'string', format: 'date', title: 'Date of travel' },
    amount: { type: 'number' },
    kind: { enum: ['Travel', 'Food'] },
    urgent: { type: 'boolean' },
  },
  ['employee', 'day', 'amount'],
);

function sent(pasted, fields, choices?) {
  const { rows, fault } = planTable(pasted, fields, choices);
  return fault ?? rows.filter(({ included }) => included).map(({ input }) => Object.values(input));
}

describe('rows in', () => {
  test.each([
    ['b\ta\r\n1\t2\r\n', TWO, [['2', '1']]],
    ['"x, ""y""\nz",2\n\n3,', TWO, [['x, "y"\nz', '2'], ['3']]],
    ['1,5;2', TWO, [['1,5', '2']]],
    ['2, "Berg, Anna"', TWO, [['2', 'Berg, Anna']]],
    ['sep=|\n1,5|2', TWO, [['1,5', '2']]],
    ['| A | B |\n|---|---|\n| 1 | 2 |', TWO, [['1', '2']]],
    ['Oban, by the pier\n5" nail', ONE, [['Oban, by the pier'], ['5" nail']]],
    ['name,city\nAnna,Oslo', ONE, [['Anna']]],
    ['City;NAME\nOslo;Anna', ONE, [['Anna']]],
    ['Name\nAnna\nBo', ONE, [['Anna'], ['Bo']]],
    ['Employee\nAnna\nBo', ONE, [['Anna'], ['Bo']]],
    ['Employee,Town\nAnna,Oslo', TWO, 'Choose the column for a.'],
    [
      'a,b\nTaxi,10.50\nHotel,20\nTotal expenses,30.50',
      TWO,
      [
        ['Taxi', '10.50'],
        ['Hotel', '20'],
      ],
    ],
    [
      'a,b\nShell,1\nBP,2\nTotal Energies,5',
      TWO,
      [
        ['Shell', '1'],
        ['BP', '2'],
        ['Total Energies', '5'],
      ],
    ],
    ['a\tb\nOslo\tOslo\nAll in local time\tAll in local time', TWO, [['Oslo', 'Oslo']]],
  ])('%j is read', (pasted, fields, rows) => expect(sent(pasted, fields)).toEqual(rows));

  test.each([
    'employee,day,amount\nAnna,2031-03-14,1234.50\nBo,2031-04-01,-7',
    '\ufeffClaims, March\r\n\r\nAMOUNT (EUR);Employee;Date of travel\r\n1.234,50;Anna;14.03.2031\r\n;;\r\n-7;Bo;1.4.31\r\n1.227,50;;',
    'Employee\tDay\tAmount\n\t(m/d/y)\t($)\nAnna\t3/14/2031\t$1,234.50\nBo\t4/1/2031\t(7.00)\nTotal\t\t$1,227.50',
    'employee;day;amount\nAnna;14 March 2031;1 234,5\nemployee;day;amount\nBo;Apr 1, 2031;−7\n* As of April',
    'Anna,14/03/2031,1234.5\nBo,01/04/2031,-7',
  ])('%j gives what a clean table gives', (pasted) =>
    expect(sent(pasted, CLAIM)).toEqual([
      ['Anna', '2031-03-14', 1234.5],
      ['Bo', '2031-04-01', -7],
    ]),
  );

  test('a date or a number that reads in two ways is asked about', () => {
    const pasted = 'Anna;01/02/2031;1.234';
    expect(sent(pasted, CLAIM)).toBe('Say what 01/02/2031 means.');
    expect(sent(pasted, CLAIM, { flipped: { day: true } })).toBe('Say what 1.234 means.');
    expect(sent(pasted, CLAIM, { flipped: { day: true, amount: true } })).toEqual([
      ['Anna', '2031-02-01', 1234],
    ]);
    expect(sent(pasted, CLAIM, { flipped: { day: false, amount: false } })).toEqual([
      ['Anna', '2031-01-02', 1.234],
    ]);
  });

  test('columns under other words are chosen, not guessed', () => {
    const pasted = 'Wer,Wann,Betrag\nAnna,2031-03-14,5';
    expect(sent(pasted, CLAIM)).toBe('Choose the column for employee.');
    expect(sent(pasted, CLAIM, { columns: { employee: 0, day: 1, amount: 2 } })).toEqual([
      ['Anna', '2031-03-14', 5],
    ]);
  });

  test('a row that was taken for a total can be asked for', () => {
    const pasted = 'a,b\nShell,1\nTotal,2';
    expect(sent(pasted, TWO)).toHaveLength(1);
    expect(sent(pasted, TWO, { included: { 3: true } })).toHaveLength(2);
  });

  test('choices and boxes are read, and a cell that fits nothing is named', () => {
    const { rows } = planTable(
      'employee,day,amount,kind,urgent\nAnna,2031-03-14,5, FOOD,Ja\nBo,2031-02-30,five,Fun,\n,2031-03-14,5,,maybe',
      CLAIM,
    );
    expect(rows[1].input).toMatchObject({ kind: 'Food', urgent: true });
    expect(rows[2].input.urgent).toBe(false);
    expect(rows.slice(1).map(({ unfit }) => unfit)).toEqual([
      [],
      ['day', 'amount', 'kind'],
      ['employee', 'urgent'],
    ]);
  });

  test('any cells come back as they were pasted', () => {
    const unit = fc.constantFrom('x', ' ', '"', ',', ';', '\t', '\n', 'é');
    const cell = fc.string({ unit, minLength: 1 }).filter((each) => each.trim());
    const table = fc.array(fc.tuple(cell, cell), { minLength: 1 });
    fc.assert(
      fc.property(table, fc.constantFrom('\t', ',', ';'), (rows, separator) => {
        const lines = rows.map((row) => row.map((each) => `"${each.replaceAll('"', '""')}"`).join(separator));
        expect(sent(lines.join('\r\n'), TWO)).toEqual(rows);
      }),
      { seed: 1 },
    );
  });

  test('a table may have 500 rows', () => {
    expect(sent('x\n'.repeat(500), ONE)).toHaveLength(500);
    expect(sent('x\n'.repeat(501), ONE)).toBe('A table may have 500 rows.');
  });

  test('a row with a cell too many is named, and so is the cell that a short one lacks', () => {
    expect(sent('a,b\n1,2\n3,Berg,Anna', TWO)).toMatch(/^Row 3 has 3 cells, not 2\./);
    expect(planTable('1\t2\n3\n4\t5', TWO).rows[1].unfit).toEqual(['b']);
  });
});

describe('rows out', () => {
  const ROWS = [
    ['amount', 'code', 'note'],
    ['−12.50', '007', '=1+1'],
    ['1,000.25', '+47 22 33 44 55', ' @a'],
    ['3', '1234567890123456', 'say "hi"'],
  ];

  test('in CSV an amount is a number, and no other cell is reinterpreted', () => {
    expect(toCsv(ROWS).split('\r\n').slice(1, -1)).toEqual([
      `"-12.50","'007","'=1+1"`,
      `"1000.25","'+47 22 33 44 55","' @a"`,
      `"3","'1234567890123456","say ""hi"""`,
    ]);
  });

  test('in XLSX each cell is a number or its own text', () => {
    const [sheet] = Object.values(read(toXlsx(ROWS)).Sheets);
    expect(utils.sheet_to_json(sheet, { header: 1 }).slice(1)).toEqual([
      [-12.5, '007', '=1+1'],
      [1000.25, '+47 22 33 44 55', ' @a'],
      [3, '1234567890123456', 'say "hi"'],
    ]);
    expect(Object.values(sheet).filter((cell) => cell.f)).toEqual([]);
  });
});
