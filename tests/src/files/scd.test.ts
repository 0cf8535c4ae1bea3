import { describe, expect, test } from 'vitest';
import { finish } from '../../../sims/core/task.ts';
import { changesOf } from '../../../sims/scd/index.ts';
import { importer } from '../../../src/files/scd/importer.ts';
import { english, exported, importOf, rowsOf, SAMPLES, SHIPPED, textAt } from './helpers.ts';

const load = (files, answers?) => importOf(importer, files, answers);
const dimensionOf = ({ run }) => rowsOf(finish(run.dimension(Infinity))).slice(1);
const day = (timeMs, otherwise) =>
  timeMs === null ? otherwise : new Date(timeMs).toISOString().slice(5, 10);

/** Each key's versions, as "value from to". */
function histories(imported, column) {
  const found = {};
  for (const row of dimensionOf(imported).sort((a, b) => a.valid_from - b.valid_from)) {
    const version = `${row[column]} ${day(row.valid_from, 'dawn')} ${day(row.valid_to, 'open')}`;
    (found[row[imported.scenario.key[0]]] ??= []).push(row.is_deleted ? `${version} deleted` : version);
  }
  return found;
}

const revenues = ({ run }, measure, groups) => groups.map((group) => run.measure(measure, Infinity, group));

const BR = `${SAMPLES}/excel-br`;
const STYLES = {
  plain: {
    customers: [`${SHIPPED}/scd/extracts`],
    products: [`${SHIPPED}/scd/feed`, `${SHIPPED}/scd/extracts/orders.csv`],
    names: ['name', 'email', 'city', 'segment', 'credit_limit', 'signup_date', 'name', 'list_price'],
  },
  'Brazilian Excel': {
    customers: [...[1, 2, 3].map((each) => `${BR}/clientes_2026-03-0${each}.csv`), `${BR}/pedidos.csv`],
    products: [`${BR}/produtos_cdc.csv`, `${BR}/pedidos.csv`],
    names: [
      'Nome',
      'E-mail',
      'Município',
      'Segmento',
      'Limite de Crédito',
      'Data de Cadastro',
      'Descrição',
      'Preço de Tabela',
    ],
  },
};

describe.each(Object.entries(STYLES))('the samples, %s', (_, { customers, products, names }) => {
  const [name, email, city, segment, limit, signup, product, price] = names;
  const types = {
    [`type:${name}`]: '1',
    [`type:${email}`]: '1',
    [`type:${limit}`]: '3',
    [`type:${signup}`]: '0',
  };
  const feed = { [`type:${product}`]: '1', 'date-order': 'day-first' };

  test('three extracts and their orders', async () => {
    const imported = await load(customers, types);
    const { run, scenario } = imported;
    expect([1, 3, 5].map((index) => run.measure('rows', run.loads[index].lastStep))).toEqual([7, 10, 13]);
    expect(histories(imported, city)).toMatchObject({
      '0101': ['São Paulo dawn 03-02', 'Campinas 03-02 03-03', 'São Paulo 03-03 open'],
      '0102': ['Belém dawn 03-03', 'Santarém 03-03 open'],
      '0104': ['Recife dawn 03-02 deleted', 'Recife 03-03 open'],
      '0108': ['Ilhéus dawn open'],
    });
    expect(histories(imported, segment)['0103']).toEqual(['null dawn 03-02', 'Varejo 03-02 open']);
    const of = (id) => dimensionOf(imported).filter((row) => row[scenario.key[0]] === id);
    expect(of('0101').map((row) => row[email])).toEqual(Array(3).fill('loja@paodelo.example'));
    expect(of('0105')).toMatchObject([{ [limit]: '15000.00', [`${limit}_previous`]: '12000.00' }]);
    expect(of('0106')).toMatchObject([{ [signup]: '2024-09-30' }]);

    const cities = ['São Paulo', 'Campinas', 'Belém', 'Santarém', 'Ilhéus', 'Goiânia', undefined];
    expect(revenues(imported, 'revenue', cities)).toEqual([97.8, 1768, 244.5, 54.9, 1249, 978, 4973.7]);
    expect(revenues(imported, 'revenueAsIs', cities)).toEqual([1865.8, 0, 0, 299.4, 1249, 978, 4973.7]);
    expect(run.measure('unknownRevenue', Infinity)).toBe(29.7);
  });

  test('first versions that start when they are seen lose an older order', async () => {
    const { run } = await load(customers, { ...types, 'first-from': 'event' });
    expect(run.measure('unknownRevenue', Infinity)).toBe(1007.7);
  });

  test('a feed that is out of order', async () => {
    const imported = await load(products, feed);
    const { run } = imported;
    expect([0, 1, 2].map((index) => run.measure('rows', run.loads[index].lastStep))).toEqual([3, 4, 6]);
    expect(histories(imported, price)).toEqual({
      P1: ['48.90 02-01 03-02', '51.90 03-02 03-03', '54.90 03-03 open'],
      P2: ['1249.00 02-01 open'],
      P3: ['24.50 02-10 03-03 deleted'],
      P4: ['9.90 02-20 03-04 deleted'],
    });
    expect(revenues(imported, 'revenue', ['Utilidades', 'Mercearia', 'Bebidas'])).toEqual([
      2969.7, 1839.3, 164.7,
    ]);
  });

  test('orders loaded before the last batch are re-keyed', async () => {
    const { run } = await load(products, { ...feed, 'facts-after': '2' });
    expect(run.measure('unknownRevenue', run.loads[2].lastStep)).toBe(128.7);
    expect(changesOf(run, run.loads.at(-1)).movedFacts).toHaveLength(3);
    expect(run.measure('unknownRevenue', Infinity)).toBe(0);
  });
});

test('a dirty file of sales keeps one row for each id, and its NULL', async () => {
  const { report } = await load([
    `${SHIPPED}/scd/extracts/customers_2026-03-03.csv`,
    'tests/sims/medallion/samples/vendas_raw.csv',
  ]);
  expect(english(report.found)).toMatch(/Facts: 8, worth 2,319.6,[^]*repeating an id: 1/);
});

test('facts are joined by the column that is named after the dimension', async () => {
  const imported = await load({
    'customers_2026-03-01.csv': 'id,city\n1,Rio\n2,Natal\n',
    'orders.csv': 'id,quantity,customer_id,order_date,amount\n1,1,2,2026-03-01,10\n2,1,2,2026-03-01,5\n',
  });
  expect(revenues(imported, 'revenue', ['Natal'])).toEqual([15]);
});

describe('an extract that was saved another way opens no false version', () => {
  const first =
    'id,zip,limit,since,vip,segment\n01,01310,1500.00,2024-05-13,true,\n02,20040,n/a,2025-01-03,false,A\n';
  const rowsAfter = async (second, answers?) =>
    dimensionOf(await load({ 'c_2026-03-01.csv': first, 'c_2026-03-02.csv': second }, answers)).length;

  test.each([
    'ID;Zip;Limit;Since;VIP;Segment\n02;20040;n/a;03/01/2025;FALSO;A\n01;01310;1.500,0;13/05/2024;VERDADEIRO;NULL\n',
    '{"segment":null,"id":"01","zip":"01310","limit":1500,"since":"2024-05-13T00:00:00Z","vip":true}\n' +
      '{"id":"02","zip":20040,"limit":"n/a","since":"2025-01-03","vip":false,"segment":"A"}',
  ])('%#', async (second) => expect(await rowsAfter(second)).toBe(2));

  test('lost zeros and serial dates are asked about', async () => {
    const second = 'id,zip,limit,since,vip,segment\n1,1310,1500,45425,TRUE,\n2,20040,n/a,45660,FALSE,A\n';
    await expect(rowsAfter(second)).rejects.toThrow(
      'Asks zeros: c_2026-03-02.csv, row 2: "id" is "1"; another file has "01"',
    );
    await expect(rowsAfter(second, { zeros: 'restore' })).rejects.toThrow('Asks time-unit');
    expect(await rowsAfter(second, { zeros: 'restore', 'time-unit': 'excel-days' })).toBe(2);
    expect(await rowsAfter(second, { zeros: 'keep', 'time-unit': 'excel-days' })).toBe(4);
  });
});

describe('when each extract was taken', () => {
  const [rio, recife] = ['id,city\n1,Rio\n', 'id,city\n1,Recife\n'];
  const cities = async (files, answers?) => histories(await load(files, answers), 'city');

  test('names with the day first', async () => {
    expect(await cities({ 'c_31-03-2026.csv': rio, 'c_01-04-2026.csv': recife })).toEqual({
      1: ['Rio dawn 04-01', 'Recife 04-01 open'],
    });
    await expect(cities({ 'c_02-03-2026.csv': rio, 'c_01-04-2026.csv': recife })).rejects.toThrow(
      'Asks date-order',
    );
  });

  test('names that give no order are asked about', async () => {
    const files = { 'old.csv': rio, 'new.csv': recife };
    await expect(cities(files)).rejects.toThrow('Asks date:new.csv');
    expect(await cities(files, { 'date:old.csv': '2026-03-01', 'date:new.csv': '2026-03-02' })).toEqual({
      1: ['Rio dawn 03-02', 'Recife 03-02 open'],
    });
  });

  test('the parts in a day’s folder are one extract', async () => {
    const files = {
      'c/day=2026-03-01/part-0-a.csv': rio,
      'c/day=2026-03-01/part-1-b.csv': 'id,city\n2,Natal\n',
      'c/day=2026-03-02/part-0-c.csv': `${recife}2,Natal\n`,
    };
    expect(await cities(files)).toEqual({
      1: ['Rio dawn 03-02', 'Recife 03-02 open'],
      2: ['Natal dawn open'],
    });
    await expect(cities({ ...files, 'c/day=2026-03-01/part-1-b.csv': recife })).rejects.toThrow(
      'part-1-b.csv, row 2: key "1" has two different rows',
    );
  });

  test('a column that holds the date', async () => {
    const files = { 'c.csv': 'snapshot_date,id,city\n2026-03-02,1,Recife\n2026-03-01,1,Rio\n' };
    expect(await cities(files)).toEqual({ 1: ['Rio dawn 03-02', 'Recife 03-02 open'] });
  });

  test('a column that comes later is reported', async () => {
    const { report } = await load({ 'day1.csv': rio, 'day2.csv': 'id,city,tier\n1,Rio,gold\n' });
    expect(english(report.unknown)).toContain('The history of tier');
  });
});

describe('the dimension as CSV', () => {
  const csvOf = async (text, lang?) =>
    exported(importer, 'dimension.csv', await load({ 'c_2026-03-01.csv': text }), lang);

  test('no cell can run as a formula', async () => {
    const csv = await csvOf('id,note,n\n01,=1+1,-5\n02,"@SUM(A1);=2",3\n03,-2+3,4\n');
    expect(
      csv
        .split('\r\n')
        .slice(2, 5)
        .map((line) => line.replace(/,,,.*/, '')),
    ).toEqual(["1,01,'=1+1,-5", `2,02,"'@SUM(A1);=2",3`, "3,03,'-2+3,4"]);
  });

  test('in Portuguese it suits Brazilian Excel', async () => {
    expect(await csvOf('id,city,limit\n1.5,Belém,10.50\n', 'pt')).toMatch(
      /^\ufeffsurrogate_key;id;city;limit;[^]*\r\n1;1.5;Belém;"10,50";/,
    );
  });

  test.each(['en', 'pt'])('in %s, it passes our own check', async (lang) => {
    const csv = exported(importer, 'dimension.csv', await load(STYLES.plain.customers), lang);
    expect(english((await load({ 'dimension.csv': csv })).report.found)).toContain('No overlap, no gap');
  });
});

describe('checking a dimension', () => {
  const FAULTY = `${SHIPPED}/scd/faulty/dim_customer.csv`;
  const faultsOf = async (files) =>
    (await load(files)).report
      .tables('en')
      .flatMap(({ rows }) => rows.map(({ cells }) => cells.slice(0, 3).join(' ')));

  test('each fault is given with its rows in the file', async () => {
    expect(await faultsOf([FAULTY])).toEqual([
      'Overlap 0102 4, 5',
      'Gap 0103 6, 7',
      'Several current rows 0104 8, 9',
      'Overlap 0104 8, 9',
    ]);
  });

  test('a version that ends on its own last day leaves no gap', async () => {
    const csv = 'CustomerKey,CustomerID,StartDate,EndDate\n1,A,2026-01-01,2026-01-31\n2,A,2026-02-01,\n';
    expect(await faultsOf({ 'dim.csv': csv })).toEqual([]);
  });

  test('facts are checked against the versions', async () => {
    const sales =
      'sale_id,customer_sk,sale_date,amount\nS1,1,2026-02-01,5\nS2,1,2026-03-05,5\nS3,99,2026-03-05,5\n';
    const faults = await faultsOf({ 'dim.csv': textAt(FAULTY), 'sales.csv': sales });
    expect(faults.slice(4).join()).toMatch(/^Fact on the wrong version \S* 3,Fact with no row \S* 4$/);
  });
});

test.each([
  ['id,city\n1,Rio\n,Natal\n', 'c.csv, row 3: the key is empty'],
  ['id,city\n1,Rio\n1,Natal\n', 'c.csv, row 3: key "1" has two different rows'],
  [
    'op,changed_at,id,city\nI,2026-03-01,1,Rio\nX,2026-03-02,1,Rio\n',
    'c.csv, row 3: "op" is "X"; it must be insert, update or delete',
  ],
])('%j is refused', (csv, message) => expect(load({ 'c.csv': csv })).rejects.toThrow(message));
