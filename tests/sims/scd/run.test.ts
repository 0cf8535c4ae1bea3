import { describe, expect, test } from 'vitest';
import { finish } from '../../../sims/core/task.ts';
import { checkDimension, FRAME_LIMITS, loadSql, scd, ScdEngine, setupSql } from '../../../sims/scd/index.ts';
import { date, rowsAt, runOf, scenarioOf } from './helpers.ts';

const full = (day, ...rows) => ({ kind: 'full', at: date(day), rows });
const sales = (...rows) => ({
  kind: 'facts',
  rows: rows.map(([id, day, key, amount]) => [id, date(day), key, amount]),
});
const measures = (run) => (name, of?) => run.measure(name, Infinity, of);
const datasetOf = (columns) => ({
  rowCount: Object.values(columns)[0].length,
  columns: new Map(Object.entries(columns)),
});

describe('stepping through a load', () => {
  const columns = [{ name: 'city' }, { name: 'mail', type: 1 }];
  const run = runOf({
    columns,
    loads: [full(1, ['A', 'Natal', 'a'], ['B', 'Recife', 'b']), full(2, ['A', 'Belém', 'z'])],
  });

  test('each phase does its own part', () => {
    const steps = run.loads[1].phases.map((phase, index) => {
      const versions = run
        .frame(run.loads[1].firstStep + index)
        .lanes.flatMap((lane) => lane.loader.versions);
      return [
        phase,
        ...versions.map(
          ({ values, current, change }) => `${values}${current ? '' : ' closed'}${change ? '*' : ''}`,
        ),
      ].join(' | ');
    });
    expect(steps).toEqual([
      'stage | Natal,a | Recife,b',
      'compare | Natal,a | Recife,b',
      'expire | Natal,a closed* | Recife,b',
      'insert | Natal,a closed | Belém,z* | Recife,b',
      'overwrite | Natal,z closed* | Belém,z | Recife,b',
      'delete | Natal,z closed | Belém,z | Recife,b closed*',
    ]);
  });

  test('verdicts wait for the compare phase', () => {
    const { firstStep } = run.loads[1];
    expect(run.frame(firstStep).load.rows[0].verdict).toBeNull();
    expect(run.facts(firstStep + 1).map(({ kind }) => kind)).toEqual([
      'row-judged',
      'keys-absent',
      'compared',
    ]);
  });

  test('a boundary belongs to the later version, and a gap to nobody', () => {
    const boundaryMs = Date.parse(date(2));
    expect([boundaryMs - 1, boundaryMs].map((timeMs) => run.asOf(Infinity, 'A', timeMs).values[0])).toEqual([
      'Natal',
      'Belém',
    ]);
    expect(run.asOf(Infinity, 'B', boundaryMs)).toBeNull();
  });
});

describe('the rival', () => {
  const pen = ['A', 'Office'];
  const gift = ['A', 'Gift'];
  const inferring = { ...sales([1, 1, 'A', 10]), at: date(1), missing: 'infer' };
  test.each([
    ['null-blind', {}, [full(1, ['A', null]), full(2, pen), sales([1, 2, 'A', 10])], 20],
    ['fact-doubled', {}, [full(1, pen, pen), sales([1, 1, 'A', 10])], 10],
    ['fact-doubled', { lookup: 'between' }, [full(1, pen), full(5, gift), sales([1, 5, 'A', 10])], 10],
    ['fact-reloaded', {}, [full(1, pen), sales([1, 1, 'A', 10]), sales([1, 1, 'A', 10])], 10],
    ['fact-on-wrong-version', {}, [full(1, pen), full(5, gift), sales([1, 3, 'A', 10])], 20],
    ['fact-before-history', { lookup: 'as-of' }, [full(5, pen), sales([1, 2, 'A', 10])], 20],
    [
      'deleted-for-absence',
      {},
      [full(1, pen), { ...full(2), kind: 'incremental' }, sales([1, 2, 'A', 10])],
      20,
    ],
    ['placeholder-versioned', {}, [inferring, full(2, pen)], 20],
    ['placeholder-never-filled', { placeholder: null }, [inferring, full(2, pen)], 20],
    ['placeholder-deleted', { placeholder: null }, [inferring, full(2)], 0],
    ['empty-interval', {}, [full(1, pen), full(2, gift), full(2, ['A', 'Home'])], 0],
    ['deleted-flag-null', { omitDeletedFlag: true }, [full(1, pen)], 0],
  ])('falls into the %s trap', (trap, rival, loads, error) => {
    const run = runOf({ rival, loads });
    expect([measures(run)('rivalTraps', trap), measures(run)('rivalError')]).toEqual([1, error]);
    expect(run.moments.some(({ step }) => run.facts(step).some((fact) => fact.trap === trap))).toBe(true);
  });

  test('is right on clean daily extracts', () => {
    const measure = measures(
      runOf({
        rival: {},
        loads: [full(1, pen), sales([1, 1, 'A', 10]), full(2, gift), full(3), full(4, gift)],
      }),
    );
    expect(
      ['rivalTraps', 'rivalFindings', 'rivalError', 'rivalRows', 'rows'].map((name) => measure(name)),
    ).toEqual([0, 0, 0, 3, 3]);
  });

  test('a duplicate leaves findings for the checker', () => {
    const { findings } = runOf({ rival: {}, loads: [full(1, pen, pen), sales([1, 1, 'A', 10])] }).frame(
      Infinity,
    ).rival.check;
    expect(findings.map(({ kind, rows }) => `${kind} ${rows}`)).toEqual([
      'several-current 1,2',
      'overlap 1,2',
      'doubled-fact 1,2',
    ]);
  });
});

describe('high-water-mark loads', () => {
  const source = (...rows) => ({ kind: 'source', rows });
  const quiet = source([date(1), 'A', 'Natal'], [date(1), 'B', 'Recife']);

  test('a MERGE that deletes by the batch empties the table on a quiet day', () => {
    const run = runOf({ highWaterMark: { filter: '>', softDelete: 'not-in-batch' }, loads: [quiet, quiet] });
    expect(['liveRows', 'wrongKeys', 'rowsRead', 'mark'].map((name) => measures(run)(name))).toEqual([
      0,
      2,
      0,
      date(1),
    ]);
    expect(run.facts(Infinity)[0]).toMatchObject({ kind: 'drift', drift: 'wrongly-deleted', count: 2 });
    expect(measures(runOf({ highWaterMark: {}, loads: [quiet, quiet] }))('wrongKeys')).toBe(0);
  });

  test('as text, SO10 is below SO9', () => {
    const loads = [source(['SO9', 'A', 'x']), source(['SO9', 'A', 'x'], ['SO10', 'B', 'y'])];
    const measure = measures(runOf({ highWaterMark: { type: 'text' }, loads }));
    expect([measure('outcome', 'B'), measure('wrongKeys', 'missing')]).toEqual(['below-mark', 1]);
  });

  test('UPDATE SET * cannot start without the deleted flag in the source', () => {
    expect(measures(runOf({ highWaterMark: { updateAll: true }, loads: [quiet] }))('rejection')).toBe(
      'unresolved-column',
    );
  });

  test('replaceWhere reruns safely and refuses a row outside its slice', () => {
    const slice = { ...quiet, kind: 'replace', from: date(1), to: date(2) };
    const measure = measures(
      runOf({ highWaterMark: {}, loads: [slice, slice, { ...slice, from: date(0), to: date(1) }] }),
    );
    expect([measure('rows'), measure('rejection')]).toEqual([2, 'outside-predicate']);
  });
});

test('composite keys never collide, and a NULL part rejects the load', () => {
  const run = runOf({
    key: ['a', 'b'],
    loads: [full(1, ['x|y', 'z', 'Natal'], ['x', 'y|z', 'Belém']), full(2, ['x', null, 'Natal'])],
  });
  expect(rowsAt(run).map(({ a, b }) => [a, b])).toEqual([
    ['x|y', 'z'],
    ['x', 'y|z'],
  ]);
  expect(run.loads[1].rejection.reason).toBe('null-key');
});

test('a large run reports rising progress, draws bounded frames and can be searched', () => {
  const loads = [1, 2].map((day) => ({ kind: 'full', at: date(day), generate: { rows: 20_000, day } }));
  const scenario = scenarioOf({ loads: [...loads, { kind: 'facts', generate: { rows: 5000, skew: 5 } }] });
  const progress = [...scd.simulation(scenario)];
  expect(progress.length).toBeGreaterThan(10);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  const run = finish(scd.simulation(scenario));
  const { lanes, load, more } = run.frame(run.loads[1].lastStep);
  expect([lanes.length, more, lanes.some((lane) => lane.absent)]).toEqual([FRAME_LIMITS.lanes, true, true]);
  expect(new Set(load.rows.map(({ verdict }) => verdict.outcome))).toEqual(
    new Set(['versioned', 'inserted', 'unchanged']),
  );
  expect(run.frame(Infinity, { search: 'k1999' }).lanes.map(({ key }) => key)).toEqual([
    'K1999',
    ...[...'0123456789'].map((digit) => `K1999${digit}`),
  ]);
  expect(run.frame(Infinity, { offset: 24 }).lanes[0].key).toBe('K25');
  expect(run.frame(Infinity, { search: 'K1' }).lanes[0].loader.sales).toHaveLength(FRAME_LIMITS.sales);
});

test("the checker names each fault of someone's own dimension", () => {
  const dimension = datasetOf({
    sk: [1, 2, 3, 4, 5, 5, -1],
    id: ['A', 'A', 'B', 'B', 'C', null, null],
    from: [1, 3, 1, 4, 5, 1, null].map(date),
    to: [null, '9999-12-31', date(2), null, date(4), null, null],
  });
  const facts = {
    dataset: datasetOf({ id: [1, 1, 2, 3, 4], sk: [1, 2, 9, 3, -1], on: [3, 3, 3, 3, 3].map(date) }),
    id: 'id',
    surrogateKey: 'sk',
    date: 'on',
  };
  const { findings } = finish(
    checkDimension({ dimension, key: ['id'], from: 'from', to: 'to', surrogateKey: 'sk', facts }),
  );
  expect(findings.map(({ kind, key }) => `${kind} ${key}`).join(', ')).toBe(
    'duplicate-surrogate-key null, several-current A, overlap A, gap B, reversed-interval C, null-key null, doubled-fact 1, orphaned-fact 2, misplaced-fact 3',
  );
});

describe('bad input', () => {
  test.each([
    [{ loads: [full(1, ['A'])] }, 'loads[0].rows[0] has 1 values; give it id, city.'],
    [{ loads: [{ kind: 'cdc', rows: [['soon', 'delete', 'A']] }] }, 'loads[0].rows[0][0] is "soon"'],
    [{ loads: [{ kind: 'cdc', rows: [[date(1), 'drop', 'A', 'x']] }] }, 'loads[0].rows[0][1] is "drop"'],
    [{ loads: [sales([1, 1, 'A', '1,50'])] }, 'loads[0].rows[0][3] is "1,50"; use a number.'],
    [{ loads: [{ kind: 'facts', dataset: 'orders' }] }, 'loads[0].dataset is "orders", which is not loaded'],
    [{ loads: Array(3).fill({ kind: 'facts', generate: { rows: 2_000_000 } }) }, 'the limit is 5,000,000'],
    [{ columns: [{ name: 'city', type: 4 }] }, 'columns[0].type is 4'],
    [{ columns: [{ name: 'x', type: 3 }, { name: 'X_previous' }] }, 'columns[1].name repeats "X_previous"'],
  ])('is refused with its place and cause', (settings, message) =>
    expect(() => runOf(settings)).toThrow(message),
  );

  test('leaves the engine as it was', () => {
    const engine = new ScdEngine(scenarioOf({}));
    expect(() => engine.apply(sales([1, 1, 'A', 'ten']))).toThrow('use a number');
    expect(engine.apply(full(1, ['A', 'Natal']))).toMatchObject({
      index: 0,
      firstStep: 1,
      rowCount: 1,
    });
  });
});

describe('the generated SQL', () => {
  const scenario = scenarioOf({
    key: ['__proto__'],
    columns: [{ name: 'a]`b' }],
    loads: [full(1, ["D'Ávila\\\nGO", '${x}']), { kind: 'cdc', rows: [] }],
  });
  const text = (dialect) =>
    [...setupSql(scenario, dialect), ...loadSql(scenario, 0, dialect).statements]
      .map(({ sql }) => sql)
      .join('\n');

  test('keeps names and values as text', () => {
    expect(text('warehouse')).toContain('d.[a]]`b] IS DISTINCT FROM s.[a]]`b]');
    expect(text('warehouse')).toContain("('D''Ávila\\' + CHAR(10) + 'GO', '${x}')");
    expect(text('spark')).toContain('d.`a]``b` IS DISTINCT FROM s.`a]``b`');
    expect(text('spark')).toContain("('D\\'Ávila\\\\\\nGO', '$\\{x}')");
  });

  test('follows the phases of the load, and says where there is none', () => {
    expect([...new Set(loadSql(scenario, 0, 'spark').statements.map(({ phase }) => phase))]).toEqual(
      runOf(scenario).loads[0].phases,
    );
    expect(loadSql(scenario, 1, 'spark')).toEqual({ statements: [], gaps: ['out-of-order-cdc'], traps: [] });
  });
});
