import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { capacity } from '../../../sims/capacity/index.ts';
import { finish } from '../../../sims/core/task.ts';
import { importer } from '../../../src/files/capacity/importer.ts';
import { encodeState, decodeState } from '../../../src/player/link.ts';
import {
  english,
  exported,
  importOf,
  openQuestions,
  outcomeOf,
  SAMPLES,
  SHIPPED,
  textAt,
} from './helpers.ts';

const CHART = `${SHIPPED}/capacity/incident/utilization-chart.csv`;
const INTERACTIVE = `${SHIPPED}/capacity/incident/timepoint-interactive.csv`;
const BACKGROUND = `${SHIPPED}/capacity/incident/timepoint-background-excel.csv`;
const [OVERVIEW, OPERATIONS, FUAM, ON_TOP, BRAZILIAN] = [
  'capacity-overview-events.jsonl',
  'capacity-operation-events.jsonl',
  'fuam-capacity-metrics-by-timepoint.csv',
  'timepoint-background-filters-on-top.csv',
  'timepoint-interactive-excel-pt-br.csv',
].map((name) => `${SAMPLES}/capacity/${name}`);
const story = JSON.parse(textAt(`${SAMPLES}/capacity/story.json`)).expected;

const MIDNIGHT = Date.UTC(2026, 2, 2);
const replay = (files, order = 'month-first') => importOf(importer, files, { 'date-order': order });
const at = (run, seconds, measure) => run.measure(measure, run.history.stepAt(MIDNIGHT + 1000 * seconds));
const eventsOf = (run) =>
  run.history.systemEvents.map(({ step, reason }) => ({ at: (run.timeAt(step) - MIDNIGHT) / 1000, reason }));
const NINE_04_30 = 32_670;

describe('every export tells the same story', () => {
  test.each([
    [[CHART]],
    [[FUAM]],
    [[OVERVIEW]],
    [[OVERVIEW, OPERATIONS]],
    [[CHART, INTERACTIVE, BACKGROUND]],
    [[CHART, FUAM, OVERVIEW, OPERATIONS, INTERACTIVE, ON_TOP]],
  ])('%j', async (files) => {
    const { scenario, run } = await replay(files);
    expect(scenario.sku).toBe('F8');
    expect(eventsOf(run)).toEqual(story.events);
    expect(run.measure('pauseBilled', run.length - 1)).toBeCloseTo(280_060.6854, 1);
    for (const probe of story.probes)
      for (const measure of ['interactive', 'background', 'carryforward'])
        expect(at(run, probe.at, measure), `${measure} at ${probe.at}`).toBeCloseTo(probe[measure], 1);
  });

  test('the operation events alone, up to the pause', async () => {
    const { run, report } = await replay([OPERATIONS]);
    expect(eventsOf(run).slice(0, 2)).toEqual(story.events.slice(0, 2));
    expect(at(run, NINE_04_30, 'pct10m')).toBeCloseTo(story.probes[1].pct10m, 4);
    expect(english(report.unknown)).toContain('Pauses, resizes');
  });

  test.each([
    [INTERACTIVE, 'month-first', 'interactive', 2013.372],
    [BRAZILIAN, 'day-first', 'interactive', 2013.372],
    [BACKGROUND, 'month-first', 'background', 120.0043],
    [ON_TOP, 'month-first', 'background', 120.0043],
  ])('%s shows its timepoint, and says that it is partial', async (file, order, band, cuSeconds) => {
    const { run, report } = await replay([file], order);
    expect(at(run, NINE_04_30, band)).toBeCloseTo(cuSeconds, 3);
    expect(english(report.unknown)).toContain('this replay is partial');
  });
});

describe('the traps', () => {
  test('a date such as 3/2/2026 is asked about', async () => {
    const outcome = await outcomeOf(importer, [CHART]);
    expect([outcome.imported, openQuestions(outcome).map(({ id }) => id)]).toEqual([
      undefined,
      ['date-order'],
    ]);
  });

  test('a repeated event is skipped, and a missing one is reported', async () => {
    const { previews, imported } = await outcomeOf(importer, [OVERVIEW]);
    expect(previews[0].skipped.map(({ row, reason }) => [row, reason.en])).toEqual([
      [19, 'the same timepoint again'],
    ]);
    expect(english(imported.report.unknown)).toContain('Missing timepoints: 1.');
  });

  test('an operation in two exports counts once', async () => {
    expect((await replay([BACKGROUND, ON_TOP])).scenario).toEqual((await replay([BACKGROUND])).scenario);
  });

  test('without the smoothing columns, the length comes from the CU figures', async () => {
    const narrow = textAt(INTERACTIVE).replace(/(,[^,\n]*){4}$/gm, '');
    const { scenario, run } = await replay({ 'item.csv': narrow.replaceAll('CU (s)', 'CUs') });
    expect(scenario.jobs.flatMap(({ smoothing }) => smoothing ?? [])).toEqual([42]);
    expect(at(run, NINE_04_30, 'interactive')).toBeCloseTo(2013.372, 3);
  });

  test('a chart thinned to its peaks is refused', () => {
    const thinned = textAt(CHART)
      .split('\n')
      .filter((_, row) => row % 12 === 0);
    return expect(replay({ 'chart.csv': thinned.join('\n') })).rejects.toThrow(
      'chart.csv: its rows are 6 min apart',
    );
  });

  test('a cut export is reported', async () => {
    const { report } = await replay({
      'cut.csv': `${textAt(INTERACTIVE)}Exported data exceeded the allowed volume.\n`,
    });
    expect(english(report.unknown)).toContain('The rest of cut.csv');
  });

  test('two capacities are never added up', async () => {
    const files = { 'a.csv': textAt(FUAM), 'b.csv': textAt(FUAM).replaceAll('000000000001', '000000000002') };
    expect(openQuestions(await outcomeOf(importer, files))).toMatchObject([{ id: 'capacity' }]);
  });

  test('another kind of table is refused by its columns', () =>
    expect(replay([`${SHIPPED}/scd/extracts/orders.csv`])).rejects.toThrow(
      'orders.csv: it is not a capacity export',
    ));
});

test('the report tries other SKUs', async () => {
  const { report } = await replay([OVERVIEW, OPERATIONS]);
  const [{ rows }] = finish(report.slowTables())('en');
  expect(rows.map(({ cells: [sku] }) => sku)).toEqual(['F4', 'F8', 'F16', 'F32']);
  expect(rows[1]).toEqual({ cells: ['F8', '24 min 30 s', '5', '0'], selected: true });
  expect(Number(rows[0].cells[3])).toBeGreaterThan(0);
});

test('no e-mail address reaches a link, a saved run or the report', async () => {
  // Personal workspaces and their items are often named after their owners.
  const named = textAt(INTERACTIVE).replace('Sales, by region', 'Report of ana.lima@example.com');
  const imported = await replay({
    'a.csv': named,
    'b.jsonl': textAt(OPERATIONS).replace('nb_load_silver', 'x@example.com'),
  });
  const link = await decodeState(await encodeState({ scenario: imported.scenario, ui: imported.ui }));
  const everything =
    JSON.stringify([link, imported.report]) + exported(importer, 'capacity-run.jsonl', imported);
  expect(everything).toContain('[e-mail]');
  expect(everything).not.toMatch(/@|example\.com|analyst/);
});

test('the chart of any run replays as that run', () => {
  const job = fc.record({
    type: fc.constantFrom('interactive', 'background'),
    at: fc.integer({ min: 60, max: 3000 }),
    duration: fc.integer({ min: 0, max: 300 }),
    cuSeconds: fc.integer({ min: 100, max: 40_000 }),
  });
  return fc.assert(
    fc.asyncProperty(fc.array(job, { maxLength: 12 }), async (jobs) => {
      const scenario = capacity.parse({
        format: 1,
        sim: 'capacity',
        sku: 'F4',
        start: '2026-03-02',
        duration: '1h',
        jobs,
      });
      const { history, length } = finish(capacity.simulation(scenario));
      const steps = Array.from({ length }, (_, step) => step);
      const line = (step) =>
        `${new Date(MIDNIGHT + 30_000 * step).toISOString()},120,${history.background[step].toFixed(6)},${history.interactive[step].toFixed(6)}`;
      const header = 'Timepoint,100% in CU(s),Background CU(s),Interactive CU(s)';
      const { run } = await replay({ 'chart.csv': [header, ...steps.map(line)].join('\n') });
      for (const step of steps) {
        expect(at(run, 30 * step, 'usage')).toBeCloseTo(
          history.background[step] + history.interactive[step],
          1,
        );
        expect(at(run, 30 * step, 'carryforward')).toBeCloseTo(history.carryforward[step], 0);
      }
    }),
    { numRuns: 12 },
  );
});
