import fc from 'fast-check';
import { date } from './helpers.ts';

const key = fc.constantFrom('A', 'B', 'C');
const value = fc.constantFrom('x', 'y', '', null);
const member = fc.tuple(key, value, value);
const byKey = { selector: ([id]) => id, maxLength: 3 };

export const settings = fc.record({
  columns: fc.tuple(fc.constantFrom(2, 2, 6, 1), fc.constantFrom(0, 1, 2, 3, 6)).map(([city, tier]) => [
    { name: 'city', type: city },
    { name: 'tier', type: tier },
  ]),
  type1: fc.constantFrom('all-versions', 'current-version'),
  deletes: fc.constantFrom('close', 'tombstone', 'ignore'),
  firstFrom: fc.constantFrom('dawn', 'event'),
});

const sales = fc.record({
  kind: fc.constant('facts'),
  lookup: fc.constantFrom('as-of', 'current'),
  missing: fc.constantFrom('unknown', 'infer'),
  rows: fc.uniqueArray(
    fc.tuple(
      fc.nat(30),
      fc.integer({ min: 1, max: 12 }).map(date),
      fc.option(key),
      fc.nat(9999).map((cents) => cents / 100),
    ),
    byKey,
  ),
});

const withSales = (loads) =>
  fc
    .tuple(
      loads,
      fc.array(fc.option(fc.oneof(sales, sales, fc.constant({ kind: 'rekey' })), { freq: 2 }), {
        minLength: 8,
        maxLength: 8,
      }),
    )
    .map(([members, extras]) =>
      members
        .flatMap((load, index) => [extras[index], load])
        .concat(extras[7])
        .filter(Boolean),
    );

function extractsOf(gaps, rows) {
  const load = fc.tuple(fc.constantFrom('full', 'full', 'incremental'), fc.constantFrom(...gaps), rows);
  return fc.array(load, { minLength: 1, maxLength: 6 }).map((loads) => {
    let day = 1;
    return loads.map(([kind, gap, rows]) => ({ kind, at: date((day = Math.max(1, day + gap))), rows }));
  });
}

/** A conflict-free feed, in no order. */
export const events = fc
  .uniqueArray(
    fc.tuple(
      fc.integer({ min: 1, max: 12 }).map(date),
      fc.constantFrom('upsert', 'upsert', 'delete'),
      member,
    ),
    {
      selector: ([at, , [id]]) => at + id,
      maxLength: 14,
      size: 'max',
    },
  )
  .map((rows) => rows.map(([at, operation, row]) => [at, operation, ...row]));

export const inBatches = (rows, count) =>
  Array.from({ length: count }, (_, batch) => ({
    kind: 'cdc',
    rows: rows.filter((_, index) => index % count === batch),
  }));

export const inOrderLoads = withSales(extractsOf([1, 2], fc.uniqueArray(member, byKey)));
export const cdcLoads = withSales(
  fc.tuple(events, fc.integer({ min: 1, max: 5 })).map(([rows, count]) => inBatches(rows, count)),
);

/** Stale and same-day extracts, duplicates and conflicts too. */
const dirtyLoads = withSales(extractsOf([-1, 0, 0, 1, 2], fc.array(member, { maxLength: 3 })));

export const scenariosOf = (loads) =>
  fc.tuple(settings, loads).map(([chosen, loads]) => ({ ...chosen, loads }));
export const scenarios = scenariosOf(fc.oneof(inOrderLoads, dirtyLoads, cdcLoads));
