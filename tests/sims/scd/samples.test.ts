import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { factsAt, rowsAt, runOf } from './helpers.ts';

function sample(name) {
  const lines = readFileSync(new URL(`samples/${name}.csv`, import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/);
  const [header, ...rows] = lines.map((line) =>
    [...`${line},`.matchAll(/"((?:[^"]|"")*)",|([^,]*),/g)].map(
      ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? (bare || null),
    ),
  );
  return (keep = () => true) => {
    const kept = rows.filter((row) =>
      keep(Object.fromEntries(header.map((name, column) => [name, row[column]]))),
    );
    return {
      rowCount: kept.length,
      columns: new Map(header.map((name, column) => [name, kept.map((row) => row[column])])),
    };
  };
}

const orders = sample('orders');
const typed = (types) => Object.entries(types).map(([name, type]) => ({ name, type }));
const monthDay = (timeMs, otherwise) =>
  timeMs === null ? otherwise : new Date(timeMs).toISOString().slice(5, 10);
const ribbon = (rows, ...names) =>
  rows.map((row) =>
    [
      ...names.map((name) => String(row[name])),
      monthDay(row.valid_from, 'dawn'),
      monthDay(row.valid_to, 'open'),
      ...(row.is_deleted ? ['deleted'] : []),
    ].join(' '),
  );
const report = (run, series = 'asWas') =>
  Object.fromEntries(
    run
      .frame(Infinity)
      .revenue.groups.filter((row) => row[series])
      .map((row) => [row.unknown ? 'Unknown' : row.group, row[series]]),
  );

describe('three customer extracts and their orders', () => {
  const days = ['2026-03-01', '2026-03-02', '2026-03-03'];
  const datasets = new Map(
    days.flatMap((day) => [
      [day, sample(`customers_${day}`)()],
      [`orders ${day}`, orders((order) => order.loaded_on === day)],
    ]),
  );
  const customers = ({ lookup = 'as-of', city = 2, firstFrom = 'dawn' } = {}) =>
    runOf(
      {
        key: ['customer_id'],
        columns: typed({ name: 1, email: 1, city, segment: 2, credit_limit: 3, signup_date: 0 }),
        firstFrom,
        reportBy: 'city',
        loads: days.flatMap((at) => [
          { kind: 'full', at, dataset: at },
          {
            kind: 'facts',
            lookup,
            missing: 'infer',
            dataset: `orders ${at}`,
            columns: ['order_id', 'order_date', 'customer_id', 'amount'],
          },
        ]),
      },
      datasets,
    );
  const run = customers();
  const of = (id) => rowsAt(run).filter((row) => row.customer_id === id);
  const everywhere = {
    Ilhéus: 1249,
    Goiânia: 978,
    Recife: 354.8,
    Niterói: 99,
    Florianópolis: 98,
    Unknown: 29.7,
  };

  test('the dimension grows to 7, 10 and 13 rows', () => {
    expect([1, 3, 5].map((load) => run.measure('rows', run.loads[load].lastStep))).toEqual([7, 10, 13]);
  });

  test('each customer keeps the right history', () => {
    expect(ribbon(of('0101'), 'city')).toEqual([
      'São Paulo dawn 03-02',
      'Campinas 03-02 03-03',
      'São Paulo 03-03 open',
    ]);
    expect(of('0101').map((row) => row.email)).toEqual(Array(3).fill('loja@paodelo.example'));
    expect(ribbon(of('0102'), 'city')).toEqual(['Belém dawn 03-03', 'Santarém 03-03 open']);
    expect(ribbon(of('0103'), 'segment')).toEqual(['null dawn 03-02', 'Varejo 03-02 open']);
    expect(ribbon(of('0104'), 'city')).toEqual(['Recife dawn 03-02 deleted', 'Recife 03-03 open']);
    expect(of('0105')).toMatchObject([{ credit_limit: '15000.00', credit_limit_previous: '12000.00' }]);
    expect(of('0106')).toMatchObject([{ signup_date: '2024-09-30' }]);
    expect(of('0107')).toHaveLength(1);
    expect(of('0108')).toMatchObject([{ city: 'Ilhéus', is_inferred: false }]);
  });

  test('each row of the last extract says why', () => {
    const { rows } = run.frame(run.loads[4].firstStep + 1).load;
    expect(rows.map(({ verdict }) => verdict.outcome).join(' ')).toBe(
      'versioned versioned unchanged resurrected overwritten original-kept unchanged filled-in duplicate',
    );
    expect(rows[1].verdict.changes).toEqual([{ column: 'city', type: 2, from: 'Belém', to: 'Santarém' }]);
  });

  test('revenue stays where it was earned only with an as-of lookup', () => {
    const asIs = { ...everywhere, 'São Paulo': 1865.8, Santarém: 299.4 };
    expect(report(run)).toEqual({
      ...everywhere,
      'São Paulo': 97.8,
      Campinas: 1768,
      Belém: 244.5,
      Santarém: 54.9,
    });
    expect(report(customers({ lookup: 'current' }))).toEqual({
      ...everywhere,
      'São Paulo': 1346.8,
      Campinas: 519,
      Santarém: 299.4,
    });
    expect(report(customers({ city: 1 }))).toEqual(asIs);
    expect(report(run, 'asIs')).toEqual(asIs);
    expect(run.measure('revenue', Infinity)).toBe(4973.7);
  });

  test('an order older than the first extract falls to Unknown unless history starts at dawn', () => {
    expect(customers({ firstFrom: 'event' }).measure('unknownRevenue', Infinity)).toBe(1007.7);
  });
});

describe('a product feed in three batches, out of order', () => {
  const feed = sample('products_cdc');
  const datasets = new Map([
    ['orders', orders()],
    ...['1', '2', '3'].map((batch) => [batch, feed((row) => row.batch === batch)]),
  ]);
  const batch = (dataset) => ({
    kind: 'cdc',
    dataset,
    columns: ['changed_on', 'op', 'product_id', 'name', 'category', 'list_price'],
  });
  const sales = {
    kind: 'facts',
    dataset: 'orders',
    columns: ['order_id', 'order_date', 'product_id', 'amount'],
  };
  const loads = [batch('1'), batch('2'), sales, batch('3'), { kind: 'rekey' }];
  const run = runOf(
    {
      key: ['product_id'],
      columns: typed({ name: 1, category: 2, list_price: 2 }),
      firstFrom: 'event',
      loads,
    },
    datasets,
  );

  test('late changes slot into history', () => {
    expect([0, 1, 3].map((load) => run.measure('rows', run.loads[load].lastStep))).toEqual([3, 4, 6]);
    expect(ribbon(rowsAt(run), 'product_id', 'category', 'list_price')).toEqual([
      'P1 Mercearia 48.90 02-01 03-02',
      'P1 Mercearia 51.90 03-02 03-03',
      'P1 Bebidas 54.90 03-03 open',
      'P2 Utilidades 1249.00 02-01 open',
      'P3 Utilidades 24.50 02-10 03-03 deleted',
      'P4 Utilidades 9.90 02-20 03-04 deleted',
    ]);
    expect(run.measure('value', Infinity, 'P2/name@2026-02-01')).toBe('Moedor elétrico inox');
    expect(run.frame(run.loads[3].lastStep).load.rows.map(({ verdict }) => verdict.outcome)).toEqual([
      'split',
      'replayed',
      'inserted',
      'overwritten',
    ]);
  });

  test('re-keying moves three orders', () => {
    const before = factsAt(run, run.length - 2);
    expect(
      factsAt(run)
        .filter((fact, index) => fact.surrogate_key !== before[index].surrogate_key)
        .map((fact) => fact.fact_id),
    ).toEqual(['9005', '9007', '9012']);
    expect(run.measure('unknownRevenue', run.length - 2)).toBe(128.7);
    expect(report(run)).toEqual({ Utilidades: 2969.7, Mercearia: 1839.3, Bebidas: 164.7 });
  });
});
