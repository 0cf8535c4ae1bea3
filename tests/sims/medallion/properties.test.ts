import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simulate as simulateDelta } from '../../../sims/delta/index.ts';
import { EVOLUTION_MODES, FATES, METHODS, NIGHTLY } from '../../../sims/medallion/index.ts';
import { last, retrying, runOf, sales } from './helpers.ts';

const DAYS = 4;
const CUSTOMERS = ['01', '02', '03'];
const dateOf = (day) => `2026-01-0${3 + day}`;
const time = fc
  .tuple(fc.integer({ min: 1, max: DAYS }), fc.constantFrom('00:30', '02:01', '12:00'))
  .map(([day, clock]) => `day ${day} ${clock}`);

/** Ids repeat, sales come late or early, amounts go missing, customers move, leave and are unknown. */
const shops = fc.array(
  fc.record({
    cities: fc
      .array(fc.constantFrom('Natal', 'Recife', 'Belém', null), { minLength: 3, maxLength: 3 })
      .filter((cities) => cities.some(Boolean)),
    sales: fc.array(
      fc.tuple(
        fc.integer({ min: 1, max: 15 }).map((id) => `T${id}`),
        fc.integer({ min: 0, max: DAYS }).map(dateOf),
        fc.constantFrom(...CUSTOMERS, '99', null),
        fc.oneof(
          fc.integer({ min: -500, max: 99_999 }).map((cents) => (cents / 100).toFixed(2)),
          fc.constantFrom(null, 'n/a', '10'),
        ),
      ),
      { minLength: 1, maxLength: 6 },
    ),
  }),
  { minLength: DAYS, maxLength: DAYS },
);

const filesOf = (shop) =>
  shop.flatMap(({ cities, sales: rows }, index) => {
    const at = `day ${index + 1} 01:00`;
    const members = CUSTOMERS.map((id, customer) => [dateOf(index + 1), id, cities[customer]]).filter(
      ([, , city]) => city,
    );
    return [
      sales(`s${index}.csv`, at, rows),
      {
        feed: 'customers',
        name: `c${index}.csv`,
        at,
        header: ['as_of', 'customer_id', 'city'],
        rows: members,
      },
    ];
  });

const troubles = fc.array(
  fc.oneof(
    fc.record({
      at: time,
      do: fc.constant('crash'),
      activity: fc.constantFrom(...NIGHTLY.activities.map((activity) => activity.do)),
      when: fc.constantFrom('before-write', 'after-write'),
    }),
    fc.record({ at: time, do: fc.constant('rerun'), pipeline: fc.constant('ETL') }),
    fc.record({ at: time, do: fc.constantFrom('loseCheckpoint', 'deleteShortcut') }),
  ),
  { maxLength: 8 },
);

/** Written apart from the model, on the generator's own terms. */
function direct(shop) {
  const [seen, totals] = [new Set(), {}];
  for (const [id, date, customer, amount] of shop.flatMap((day) => day.sales)) {
    if (amount === null || amount === 'n/a' || seen.has(id)) continue;
    seen.add(id);
    const homes = shop.map(({ cities }) => cities[CUSTOMERS.indexOf(customer)]);
    const day = Math.max(
      homes.findIndex(Boolean),
      shop.findLastIndex((_, index) => dateOf(index + 1) <= date),
    );
    const city = homes[day] ?? 'Unknown';
    totals[city] = (totals[city] ?? 0) + Math.round(amount * 100);
  }
  return totals;
}

test('with sound settings, gold equals a direct computation from the files, whatever the failures and reruns', () => {
  fc.assert(
    fc.property(
      shops,
      troubles,
      fc.constantFrom('copyInto', 'autoLoader'),
      fc.boolean(),
      fc.nat(2),
      (shop, events, method, force, retries) => {
        // Someone mends the shortcut at last, and reruns until every crash is spent.
        const repair = [
          { at: 'day 5 00:00', do: 'pointShortcut', to: 'Files/exports' },
          ...events.map((_, index) => ({ at: `day 5 ${10 + index}:00`, do: 'rerun', pipeline: 'ETL' })),
        ];
        const run = runOf({
          days: DAYS + 1,
          shop: false,
          files: filesOf(shop),
          ingest: { method, force },
          silver: { expectations: [{ expect: 'amount IS NOT NULL', action: 'drop' }] },
          pipelines: [retrying(retries)],
          events: [...events, ...repair],
        });
        const { scenario } = run.doorway(Infinity, 'gold.fact_sales');
        const sql =
          "SELECT coalesce(city, 'Unknown'), sum(revenue) FROM gold.fact_sales JOIN gold.dim_customer USING (surrogate_key) GROUP BY 1";
        const { rows } = simulateDelta({ ...scenario, steps: [...scenario.steps, sql] }).frame(
          Infinity,
        ).result;
        expect(Object.fromEntries(rows.map(([city, sum]) => [city, Math.round(sum * 100)]))).toEqual(
          direct(shop),
        );
        expect(last(run, 'reportError')).toBe(0);
      },
    ),
  );
});

const anySettings = fc.record({
  ingest: fc.record({
    method: fc.constantFrom(...METHODS),
    force: fc.boolean(),
    inferSchema: fc.boolean(),
    schemaEvolutionMode: fc.constantFrom(...EVOLUTION_MODES),
  }),
  silver: fc.record({
    dedupe: fc.boolean(),
    nullAmount: fc.constantFrom('keep', 'zero'),
    expectations: fc.array(
      fc.record({
        expect: fc.constantFrom('amount > 0', 'customer_id IS NOT NULL'),
        action: fc.constantFrom('warn', 'drop', 'fail'),
      }),
      { maxLength: 2 },
    ),
  }),
  gold: fc.record({
    extracts: fc.constantFrom('all', 'latest'),
    lookup: fc.constantFrom('as-of', 'current'),
  }),
});

test('with any settings, every source row is accounted for, and every wrong cent has a cause', () => {
  fc.assert(
    fc.property(shops, troubles, anySettings, fc.nat(), (shop, events, settings, pick) => {
      const run = runOf({ days: DAYS, shop: false, files: filesOf(shop), events, ...settings });
      for (const step of [pick % run.length, run.length - 1]) {
        const measure = (name, of) => run.measure(name, step, of);
        const { lake, progress } = run.steps[step];
        const journeys = run.journeys(step);
        const total = (count) => journeys.reduce((sum, journey) => sum + count(journey), 0);
        const landed = lake.files.filter(({ feed }) => feed === 'sales').flatMap(({ rows }) => rows).length;
        expect(FATES.reduce((sum, fate) => sum + measure('sourceRows', fate), 0)).toBe(landed);
        expect(total(({ loads }) => loads.length)).toBe(measure('rows', 'bronze.sales'));
        expect(total(({ verdict }) => verdict?.copies ?? 0)).toBe(measure('rows', 'silver.sales'));
        expect(total(({ reported }) => reported.length)).toBe(progress.report.lines.length);
        for (const { city, cents, trueCents } of run.report(step)) {
          const parts = run.discrepancies(step, city);
          expect(parts.reduce((sum, part) => sum + part.cents, 0)).toBe(cents - trueCents);
          for (const { chain } of parts)
            expect(chain.length > 0 && chain.every((link) => link.step >= 0 && link.step <= step)).toBe(true);
        }
      }
    }),
  );
});
