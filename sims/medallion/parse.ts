import { sum } from 'd3-array';
import { checkAmong, checkCount, checkSpan } from '../core/checks.ts';
import {
  duplicateError,
  missingError,
  pairError,
  rangeError,
  ruleError,
  valueError,
} from '../core/input-error.ts';
import { parseWith } from '../core/schema.ts';
import { DAY_MS, DEFAULT_DAY_MS, instantMs, MINUTE_MS, SECOND_MS, type Instant } from '../core/time.ts';
import { SqlError } from '../sql/index.ts';
import { expectationTest } from './lake/cleaning.ts';
import { isShortcutPath } from './lake/onelake.ts';
import { endMsOf, scheduleOf } from './pipeline.ts';
import { LIMITS, nameOf, scenarioSchema, type Pipeline, type Scenario } from './scenario.ts';

/** A time after the last day is allowed, and never comes: shortening a run must not break it. */
function checkTime(path: string, at: Instant): void {
  if (instantMs(at) < DEFAULT_DAY_MS) throw rangeError(path, at, 'too-small', 'day 1 00:00');
  if (instantMs(at) > DEFAULT_DAY_MS + LIMITS.days * DAY_MS) {
    throw rangeError(path, at, 'too-large', `day ${LIMITS.days} 23:59`);
  }
}

function checkUnique(names: string[], pathOf: (index: number) => string): void {
  const index = names.findIndex((name, at) => names.indexOf(name) < at);
  if (index >= 0) throw duplicateError(pathOf(index), names[index]);
}

function checkPipeline(path: string, { at, every, activities }: Pipeline): void {
  if (at !== undefined) checkTime(`${path}.at`, at);
  if (every !== undefined) {
    if (at === undefined) throw pairError(`${path}.every`, 'needs', 'at');
    checkSpan(`${path}.every`, every, MINUTE_MS, LIMITS.days * DAY_MS);
  }
  const names = activities.map(nameOf);
  checkUnique(names, (index) => `${path}.activities[${index}].name`);
  for (const [index, { after, retryEvery }] of activities.entries()) {
    checkSpan(`${path}.activities[${index}].retryEvery`, retryEvery, 30 * SECOND_MS, DAY_MS);
    // Depending only on earlier activities rules out a cycle.
    const link = after.findIndex(({ activity }) => !names.slice(0, index).includes(activity));
    if (link < 0) continue;
    throw valueError(
      `${path}.activities[${index}].after[${link}].activity`,
      after[link]!.activity,
      'earlier-activity',
      '; name an activity that is listed before this one',
    );
  }
}

function checkAttempts(scenario: Scenario): void {
  const { pipelines, events, files, days } = scenario;
  let attempts = 0;
  for (const [index, pipeline] of pipelines.entries()) {
    const reruns = events.filter((event) => event.do === 'rerun' && event.pipeline === pipeline.name).length;
    const runs =
      scheduleOf(pipeline, endMsOf(scenario)).length + reruns + (pipeline.onFile ? days + files.length : 0);
    attempts += runs * sum(pipeline.activities, ({ retries }) => 1 + retries);
    if (attempts <= LIMITS.attempts) continue;
    const limit = String(LIMITS.attempts);
    const english = `could take the run past ${limit} activity attempts, which is the limit; run it less often`;
    throw ruleError(`pipelines[${index}]`, 'too-many-attempts', { limit }, english);
  }
}

function checkFile(path: string, { at, header, rows, dataset }: Scenario['files'][number]): void {
  checkTime(`${path}.at`, at);
  if (dataset !== undefined) {
    if (header ?? rows) throw pairError(`${path}.dataset`, 'excludes', header ? 'header' : 'rows');
    return;
  }
  if (!header || !rows) throw missingError(`${path}.${header ? 'rows' : 'header'}`);
  checkUnique(
    header.map((name) => name.toLowerCase()),
    (index) => `${path}.header[${index}]`,
  );
  rows.forEach((row, index) => checkCount(`${path}.rows[${index}]`, row.length, header.length));
}

function checkExpectation(path: string, sql: string): void {
  try {
    expectationTest(sql);
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    throw ruleError(
      path,
      'expectation',
      { message: error.message },
      `is not a condition on silver's columns (${error.message})`,
    );
  }
}

export function parseScenario(data: unknown): Scenario {
  const scenario = parseWith(scenarioSchema, data);
  const { files, lake, silver, stream, pipelines, events } = scenario;
  files.forEach((file, index) => checkFile(`files[${index}]`, file));
  if (!isShortcutPath(lake.shortcut)) {
    throw valueError(
      'lake.shortcut',
      lake.shortcut,
      'shortcut-path',
      '; put a shortcut under Files, or directly under Tables',
    );
  }
  silver.expectations.forEach(({ expect }, index) =>
    checkExpectation(`silver.expectations[${index}].expect`, expect),
  );
  if (stream) {
    checkSpan('stream.trigger', stream.trigger, MINUTE_MS, DAY_MS);
    checkSpan('stream.window', stream.window, MINUTE_MS, DAY_MS);
    checkSpan('stream.delay', stream.delay, 0, DAY_MS);
  }
  checkUnique(
    pipelines.map(({ name }) => name),
    (index) => `pipelines[${index}].name`,
  );
  pipelines.forEach((pipeline, index) => checkPipeline(`pipelines[${index}]`, pipeline));
  for (const [index, event] of events.entries()) {
    const path = `events[${index}]`;
    checkTime(`${path}.at`, event.at);
    if (event.do === 'rerun')
      checkAmong(
        `${path}.pipeline`,
        event.pipeline,
        pipelines.map(({ name }) => name),
      );
    if (event.do === 'crash')
      checkAmong(
        `${path}.activity`,
        event.activity,
        pipelines.flatMap(({ activities }) => activities.map(nameOf)),
      );
  }
  checkAttempts(scenario);
  return scenario;
}
