import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { simulate as simulateDelta } from '../../../sims/delta/index.ts';
import { absolutePath, schemaOf } from '../../../sims/medallion/index.ts';
import { attemptsOf, endings, factsOf, last, retrying, runOf, sales } from './helpers.ts';

/** Asks the Delta model itself. */
function query(run, sql) {
  const { scenario } = run.doorway(Infinity, 'bronze.sales');
  return simulateDelta({ ...scenario, steps: [...scenario.steps, sql] }).frame(Infinity).result;
}

describe('shortcuts and paths', () => {
  test('a shortcut copies nothing, and shows a change at its target at once', () => {
    const run = runOf({ pipelines: [] });
    const counts = (name) => run.steps.map((_, step) => run.measure(name, step));
    expect(counts('storedFiles')).toEqual([0, 1, 2, 3, 4, 5, 6, 6]);
    expect(counts('shortcutFiles')).toEqual(counts('storedFiles'));
  });

  test('deleting the shortcut leaves the data', () => {
    const run = runOf({ events: [{ at: 'day 2 12:00', do: 'deleteShortcut' }] });
    expect([last(run, 'storedFiles'), last(run, 'shortcutFiles')]).toEqual([6, 0]);
    expect(endings(run, 'ingest')).toEqual(['ok', 'ok', 'not-found']);
  });

  test('moving the target breaks the shortcut until it is pointed there', () => {
    const to = 'Files/archive';
    const run = runOf({
      events: [
        { at: '12:00', do: 'moveTarget', to },
        { at: 'day 2 12:00', do: 'pointShortcut', to },
      ],
    });
    expect(endings(run, 'ingest')).toEqual(['ok', 'broken-shortcut', 'ok']);
    expect(last(run, 'reportError')).toBe(0);
  });

  test.each(['Files/raw', 'Tables/raw'])('CSV files behind %s are not a table', (shortcut) => {
    const events = ['raw', 'bronze.sales'].map((table) => ({ at: '12:00', do: 'select', table }));
    const answers = factsOf(runOf({ lake: { shortcut, readFrom: shortcut }, events }), 'event');
    expect(answers.map(({ failure, rows }) => failure?.errorClass ?? rows)).toEqual([
      'TABLE_OR_VIEW_NOT_FOUND',
      12,
    ]);
  });

  test.each([
    ['shop', 'Files/raw/', 'ok'],
    ['landing', 'Files/raw', 'not-found'],
    ['landing', 'Files/exports', 'ok'],
    ['shop', 'Files/exports', 'not-found'],
    ['landing', absolutePath('shop', 'Files/raw'), 'ok'],
    ['shop', absolutePath('landing', 'Files/exports'), 'ok'],
  ])('with %s as the default lakehouse, %s is %s', (defaultLakehouse, readFrom, ending) => {
    expect(endings(runOf({ days: 1, lake: { defaultLakehouse, readFrom } }), 'ingest')).toEqual([ending]);
  });
});

describe('schema inference', () => {
  test('gives the types that Spark 4.1 gave for this file', () => {
    const rows = [
      [
        '0101',
        '3000000000',
        '97.80',
        '2026-03-01',
        '2026-03-01 09:30:00',
        'true',
        'n/a',
        null,
        '2026-03-01',
        '1',
        '01/03/2026',
      ],
      [
        '0104',
        '1',
        '3',
        '2026-03-02',
        '2026-03-02T10:00:00',
        'FALSE',
        '12.5',
        null,
        '2026-03-01 09:30:00',
        null,
        '02/03/2026',
      ],
    ];
    expect(
      schemaOf([{ header: [...'abcdefghijk'], rows }], true)
        .map(({ type }) => type)
        .join(' '),
    ).toBe('int bigint double date timestamp boolean string string timestamp int string');
  });

  test('drops the leading zero of a key, so that every sale falls to Unknown', () => {
    const run = runOf({ ingest: { inferSchema: true } });
    expect(last(run, 'revenue', 'Unknown')).toBe(last(run, 'trueRevenue'));
    expect(run.discrepancies(Infinity, null)[0].chain[1]).toMatchObject({
      kind: 'key-changed',
      from: '0101',
      to: '101',
    });
  });
});

describe('file ingestion', () => {
  const rerun = { at: 'day 2 09:00', do: 'rerun', pipeline: 'ETL' };
  const lose = { at: 'day 2 08:00', do: 'loseCheckpoint' };

  test.each([
    ['a plain append duplicates on a rerun', { method: 'append' }, [rerun], 36],
    ['COPY INTO remembers its files', { method: 'copyInto' }, [lose, rerun], 24],
    ['force makes COPY INTO forget', { method: 'copyInto', force: true }, [], 36],
    ['Auto Loader remembers its files', { method: 'autoLoader', force: true }, [rerun], 24],
    ['a lost checkpoint makes Auto Loader forget', { method: 'autoLoader' }, [lose, rerun], 48],
  ])('%s', (_, ingest, events, rows) => {
    expect(last(runOf({ days: 2, ingest, events }), 'rows', 'bronze.sales')).toBe(rows);
  });

  test.each(['copyInto', 'autoLoader'])(
    '%s skips a file that it has loaded, even if it has changed',
    (method) => {
      const files = [1, 2].map((day) =>
        sales('a.csv', `day ${day} 01:00`, [[`T${day}`, '2026-01-04', '1', 10 * day]]),
      );
      const run = runOf({ shop: false, files, ingest: { method } });
      expect([last(run, 'revenue'), last(run, 'trueRevenue')]).toEqual([10, 20]);
      expect(run.discrepancies(Infinity, null).map(({ chain }) => chain.at(-1).kind)).toEqual([
        'passed-over',
        'replaced',
      ]);
    },
  );

  const evolving = (ingest, more = {}) => runOf({ shop: { discountsFromDay: 2 }, ingest, ...more });
  const autoLoader = (schemaEvolutionMode, more = {}) =>
    evolving({ method: 'autoLoader', schemaEvolutionMode }, more);
  const columnsOf = (run) =>
    query(run, 'SELECT * FROM bronze.sales')
      .columns.map(({ name }) => name)
      .slice(4);

  test('addNewColumns fails once, and goes on with the new column', () => {
    const run = autoLoader('addNewColumns', { pipelines: [retrying(1)] });
    expect(endings(run, 'ingest')).toEqual(['ok', 'new-column', 'ok', 'ok']);
    expect(columnsOf(run)).toContain('discount');
    expect(last(run, 'reportError')).toBe(0);
  });

  test('rescue never fails, and keeps the new values as JSON', () => {
    const run = autoLoader('rescue');
    expect(endings(run, 'ingest')).toEqual(['ok', 'ok', 'ok']);
    expect(columnsOf(run)).toEqual(['_rescued_data', '_source']);
    const { rows } = query(
      run,
      'SELECT amount, _rescued_data FROM bronze.sales WHERE _rescued_data IS NOT NULL',
    );
    expect(rows.map(([amount, json]) => amount / JSON.parse(json).discount)).toEqual(Array(24).fill(10));
  });

  test('failOnNewColumns fails until the schema is updated', () => {
    const run = autoLoader('failOnNewColumns', {
      pipelines: [retrying(1)],
      events: [{ at: 'day 2 12:00', do: 'updateSchema' }],
    });
    expect(endings(run, 'ingest')).toEqual(['ok', 'new-column', 'new-column', 'ok']);
  });

  test('none ignores the new column', () => {
    const run = autoLoader('none');
    expect([endings(run, 'ingest'), columnsOf(run)]).toEqual([['ok', 'ok', 'ok'], ['_source']]);
    expect(last(run, 'revenue')).toBeGreaterThan(last(run, 'trueRevenue'));
  });

  test.each(['append', 'copyInto'])('with %s, Delta refuses a new column without mergeSchema', (method) => {
    expect(endings(evolving({ method }), 'ingest')).toEqual(['ok', 'engine', 'engine']);
    expect(last(evolving({ method, mergeSchema: true }), 'reportError')).toBe(0);
  });
});

describe('bronze to silver', () => {
  const [header, ...rows] = readFileSync(new URL('samples/vendas_raw.csv', import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  const columns = {
    sale_id: 'id_transacao',
    sold_on: 'data_venda',
    customer_id: 'id_cliente',
    amount: 'valor',
  };
  const vendas = (silver) =>
    runOf({ days: 1, shop: false, columns, files: [sales('vendas_raw.csv', '01:00', rows, header)], silver });
  const valued = (action) => ({ expectations: [{ expect: 'amount > 0', action }] });

  test.each([
    ['raw', { dedupe: false }, 9, 3568.6, 446.08],
    ['one row for each id', {}, 8, 2319.6, 331.37],
    ['NULL set to 0', { nullAmount: 'zero' }, 8, 2319.6, 289.95],
    ['the NULL row dropped', valued('drop'), 7, 2319.6, 331.37],
  ])('vendas_raw.csv, %s', (_, silver, count, sum, average) => {
    const run = vendas(silver);
    expect([last(run, 'rows', 'silver.sales'), last(run, 'silverSum'), last(run, 'revenue')]).toEqual([
      count,
      sum,
      sum,
    ]);
    expect(last(run, 'silverAverage')).toBeCloseTo(average, 1.9);
  });

  test('warn keeps the row and counts it', () => {
    const run = vendas(valued('warn'));
    expect([last(run, 'rows', 'silver.sales'), last(run, 'warnedRows')]).toEqual([8, 1]);
  });

  test('fail writes nothing, and names the row', () => {
    const run = vendas(valued('fail'));
    expect(attemptsOf(run, 'clean')[0].failure).toEqual({
      kind: 'expectation',
      expectation: 'amount > 0',
      source: 'vendas_raw.csv:6',
    });
    expect(last(run, 'rows', 'silver.sales')).toBe(0);
  });

  test('a dataset, with odd column names, loads like written rows', () => {
    const cells = {
      sale_id: ['T1'],
      sold_on: ['2026-01-04'],
      customer_id: ['1'],
      amount: [12.5],
      constructor: ['x'],
      'a`b': [1n],
    };
    const datasets = new Map([['mine', { rowCount: 1, columns: new Map(Object.entries(cells)) }]]);
    const run = runOf({ shop: false, files: [{ name: 'mine.csv', at: '01:00', dataset: 'mine' }] }, datasets);
    expect(last(run, 'revenue')).toBe(12.5);
  });
});

describe('silver to gold', () => {
  const missedNight = [{ at: 'day 2 00:00', do: 'crash', activity: 'ingest', when: 'before-write' }];

  test('loading only the latest extract loses the change of a missed night', () => {
    const run = runOf({ events: missedNight, gold: { extracts: 'latest' } });
    expect([last(run, 'missedExtracts'), last(run, 'revenue')]).toEqual([1, last(run, 'trueRevenue')]);
    expect(last(run, 'reportError')).toBeGreaterThan(0);
    expect(last(runOf({ events: missedNight }), 'reportError')).toBe(0);
  });

  test('a late sale joined to the current version goes to the wrong city', () => {
    const run = runOf({ events: missedNight, shop: { salesPerDay: 2 }, gold: { lookup: 'current' } });
    expect(run.discrepancies(Infinity, 'Natal')[0].chain.map(({ kind }) => kind)).toEqual([
      'wrong-city',
      'current-lookup',
    ]);
  });
});

test('silver makes NULL of what does not fit, and keeps the first row of an id that passes', () => {
  const rows = [
    ['T1', '2026-01-04', '1', 'n/a'],
    ['T1', '2026-01-04', '1', '5'],
    ['T1', '2026-01-04', '1', '7'],
  ];
  const amounts = (silver) =>
    query(
      runOf({ days: 1, shop: false, files: [sales('a.csv', '01:00', rows)], silver }),
      'SELECT amount FROM silver.sales',
    ).rows;
  expect(amounts({})).toEqual([[null]]);
  expect(amounts({ nullAmount: 'zero', expectations: [{ expect: 'amount >= 0', action: 'drop' }] })).toEqual([
    ['5.00'],
  ]);
});

test('each micro-batch with output commits one file, and the stream is charged by the formula', () => {
  const run = runOf({ days: 1, stream: { trigger: '1h' }, pipelines: [], costs: { perMb: 0 } });
  const { files, version } = run.at(Infinity).tables['silver.visits'];
  expect(files).toBeGreaterThanOrEqual(10);
  expect(files).toBe(version);
  expect(last(run, 'cuHours') * 3600).toBeCloseTo(300 + 6 * files + 24 * 1800);
});
