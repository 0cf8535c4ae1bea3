// Scenario data is shared by both languages, so customers are Ana, Bia and Caio, in Brazilian cities.

type Row = (string | number | null)[];

/** A day of 2026, such as "03-15". */
export const day = (monthDay: string): string => `2026-${monthDay}`;

export const load = (kind: string, at: string, ...rows: Row[]) => ({ kind, at: day(at), rows });

export const sale = (id: number, date: string, customer: string, amount: number): Row => [
  id,
  day(date),
  customer,
  amount,
];

export const customers = <Fields extends object>(loads: object[], fields?: Fields) => ({
  format: 1,
  sim: 'scd',
  key: ['customer'],
  columns: [{ name: 'city', type: 2 }],
  loads,
  ...fields,
});

export const ANA = ['Ana', 'Natal'];
export const ANA_MOVED = ['Ana', 'Belém'];
export const BIA = ['Bia', 'Recife'];
export const CAIO = ['Caio', 'Natal'];

export const FEBRUARY_SALES = load(
  'facts',
  '02-20',
  sale(1, '02-10', 'Ana', 120),
  sale(2, '02-16', 'Bia', 80),
);
export const MARCH_SALES = load('facts', '03-20', sale(3, '03-14', 'Ana', 60), sale(4, '03-18', 'Bia', 40));

/** A source row, last modified on a day. */
export const stamped = (modified: string, row: Row): Row => [day(modified), ...row];

export const EXAMPLES = {
  history: customers(
    [
      load('full', '02-01', [...ANA, 'A'], [...BIA, 'B'], [...CAIO, 'B']),
      FEBRUARY_SALES,
      load('full', '03-01', [...ANA_MOVED, 'A'], [...BIA, 'A'], [...CAIO, 'B']),
      MARCH_SALES,
    ],
    {
      columns: [
        { name: 'city', type: 2 },
        { name: 'tier', type: 1 },
      ],
    },
  ),
  mark: customers(
    [
      load('source', '03-03', stamped('03-01', ANA), stamped('03-02', BIA)),
      load('source', '03-06', stamped('03-05', ANA_MOVED), stamped('03-02', BIA), stamped('03-04', CAIO)),
    ],
    { highWaterMark: { lookback: '1d' } },
  ),
  large: customers([
    { kind: 'full', at: day('02-01'), generate: { rows: 100_000 } },
    { kind: 'full', at: day('03-01'), generate: { rows: 100_000, day: 2 } },
    { kind: 'facts', at: day('03-20'), generate: { rows: 100_000, over: '45d' } },
  ]),
};
