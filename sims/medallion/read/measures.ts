import { sum } from 'd3-array';
import { capacityUnits, CU_SECONDS_A_CU_HOUR } from '../../capacity/index.ts';
import type { MeasureValue } from '../../core/run.ts';
import { HOUR_MS, MINUTE_MS, spanMs } from '../../core/time.ts';
import type { Attempt, MedallionFact, RunEnd } from '../facts.ts';
import { schemaOf } from '../../delta/index.ts';
import { filesOf, throughShortcut } from '../lake/onelake.ts';
import type { MedallionRun } from '../run.ts';
import { TABLES } from '../scenario.ts';

type Reader = (run: MedallionRun, step: number, of?: string) => MeasureValue;

const factsTo = (run: MedallionRun, step: number): MedallionFact[] =>
  run.steps.slice(0, step + 1).map(({ fact }) => fact);

const attemptsOf = (run: MedallionRun, step: number, of?: string) =>
  factsTo(run, step).filter(
    (fact): fact is Attempt => fact.kind === 'attempt' && (!of || fact.activity === of),
  );
const runsOf = (run: MedallionRun, step: number, of?: string) =>
  factsTo(run, step).filter(
    (fact): fact is RunEnd => fact.kind === 'run-ended' && (!of || fact.run.pipeline === of),
  );
/** The run of a lone activity has no step for its end. */
const isLone = ({ scenario }: MedallionRun, pipeline: string) =>
  scenario.pipelines.some(({ name, activities }) => name === pipeline && activities.length === 1);
const attemptCount =
  (fits: (attempt: Attempt) => unknown): Reader =>
  (run, step, of) =>
    attemptsOf(run, step, of).filter(fits).length;

const size =
  (field: 'rows' | 'files'): Reader =>
  (run, step, of) =>
    run.steps[step]!.tables[TABLES.find((name) => name === of)!]?.[field] ?? 0;

const money =
  (field: 'cents' | 'trueCents'): Reader =>
  (run, step, of) =>
    sum(run.report(step).map((total) => (!of || (total.city ?? 'Unknown') === of ? total[field] : 0))) / 100;

const amounts = (run: MedallionRun, step: number) =>
  run.steps[step]!.progress.silver.sales.flatMap(([, , , amount]) =>
    amount === null ? [] : [Math.round(Number(amount) * 100)],
  );

/** docs/medallion.md describes each one. */
export const MEASURES = {
  revenue: money('cents'),
  trueRevenue: money('trueCents'),
  reportError: (run, step) =>
    sum(run.report(step).map(({ cents, trueCents }) => Math.abs(cents - trueCents))) / 100,
  longestWaitHours: (run, step) => run.longestWaitMs(step) / HOUR_MS,
  cuHours: (run, step, of) =>
    sum(run.spending(step).map(([job, cuSeconds]) => (!of || job === of ? cuSeconds : 0))) /
    CU_SECONDS_A_CU_HOUR,
  cus: (run) => capacityUnits(run.scenario.sku),
  pct24h: (run, step) => run.gaugePct(run.timeAt(step)),
  peakPct24h: (run, step) => run.peakPct(run.timeAt(0), run.timeAt(step)),

  storedFiles: (run, step) => run.steps[step]!.lake.files.length,
  shortcutFiles: (run, step) => throughShortcut(run.steps[step]!.lake).length,
  tables: (run, step) => Object.keys(run.steps[step]!.tables).length,
  rows: size('rows'),
  files: size('files'),
  sourceRows: (run, step, of) => run.journeys(step).filter(({ fate }) => !of || fate === of).length,
  inferredType: (run, step, of) =>
    schemaOf(filesOf(run.steps[step]!.lake, 'sales'), true).find(({ name }) => name === of)?.type ?? 'none',
  silverSum: (run, step) => sum(amounts(run, step)) / 100,
  silverAverage: (run, step) => sum(amounts(run, step)) / 100 / (amounts(run, step).length || 1),
  warnedRows: (run, step) =>
    [...run.steps[step]!.progress.silver.verdicts.values()].filter(
      (verdict) => verdict.kind === 'kept' && verdict.warnings.length > 0,
    ).length,
  missedExtracts: (run, step) =>
    sum(attemptsOf(run, step).map(({ result }) => (result?.kind === 'dimension' ? result.passedOver : 0))),
  triggerMinutes: ({ scenario }) => spanMs(scenario.stream?.trigger ?? 0) / MINUTE_MS,

  succeeded: attemptCount(({ failure }) => !failure),
  failed: attemptCount(({ failure }) => failure),
  rejected: attemptCount(({ failure }) => failure?.kind === 'rejected'),
  crashed: attemptCount(({ failure }) => failure?.kind === 'crashed'),
  skipped: (run, step, of) =>
    factsTo(run, step).filter((fact) => fact.kind === 'skipped' && (!of || fact.activity === of)).length,
  lastCuSeconds: (run, step, of) =>
    attemptsOf(run, step, of).findLast(({ cuSeconds }) => cuSeconds > 0)?.cuSeconds ?? 0,
  failedRuns: (run, step, of) =>
    runsOf(run, step, of).filter(({ succeeded }) => !succeeded).length +
    attemptsOf(run, step).filter(
      ({ run: { pipeline }, failure, retryMs }) =>
        failure && retryMs === undefined && (!of || pipeline === of) && isLone(run, pipeline),
    ).length,
  hiddenFailures: (run, step, of) =>
    runsOf(run, step, of).filter(({ succeeded, failed }) => succeeded && failed.length > 0).length,
  events: (run, step, of) =>
    factsTo(run, step).filter((fact) => fact.kind === 'event' && (!of || fact.event.do === of)).length,
} satisfies Record<string, Reader>;

export type Measure = keyof typeof MEASURES;
