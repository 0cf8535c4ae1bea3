import type { DeltaScenario, DeltaStep } from '../../../sims/delta/index.ts';

export const MB = 2 ** 20;

export const SALES = [
  "1, 'Natal', 120",
  "2, 'Recife', 80",
  "3, 'Natal', 45",
  "4, 'Recife', 60",
  "5, 'Natal', 95",
  "6, 'Recife', 30",
  "7, 'Natal', 70",
  "8, 'Recife', 55",
];
export const CREATE_SALES = 'CREATE TABLE sales (id INT, city STRING, amount INT) USING DELTA';
export const insertSales = (rows: string[]): string => `INSERT INTO sales VALUES (${rows.join('), (')})`;

/** Eight sales of 25 MB each, in two files. */
export const LOADED = [CREATE_SALES, insertSales(SALES.slice(0, 4)), insertSales(SALES.slice(4))];

export const sales = (steps: DeltaStep[], setup: DeltaStep[] = LOADED): DeltaScenario => ({
  format: 1,
  sim: 'delta',
  rowBytes: 25 * MB,
  setup,
  steps,
});

export const EXAMPLE = sales(
  [
    ...LOADED,
    'DELETE FROM sales WHERE id = 2',
    insertSales(["9, 'Belém', 40", "10, 'Natal', 25"]),
    'UPDATE sales SET amount = 99 WHERE id = 7',
  ],
  [],
);

/** Orders in the order that they came, so that every file holds nearly every customer. */
const ORDER_COLUMNS =
  'CAST(id AS INT) AS id, CAST(id * 17 % 40 + 10 AS INT) AS customer, CAST(id * 7 % 90 + 10 AS INT) AS amount';
export const scatteredOrders = (name: string): string =>
  `CREATE OR REPLACE TABLE ${name} USING DELTA AS\nSELECT ${ORDER_COLUMNS}\nFROM range(320)`;

const LANDING = "'Files/landing'";
export const copyInto = (table: string, select = ''): string =>
  `COPY INTO ${table} FROM ${select ? `(SELECT ${select} FROM ${LANDING})` : LANDING} FILEFORMAT = CSV\nFORMAT_OPTIONS ('header' = 'true', 'inferSchema' = 'true')`;
