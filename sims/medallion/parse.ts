import { InputError, shown } from '../core/input-error.ts';
import { parseWith } from '../core/schema.ts';
import { DAY_MS, DEFAULT_DAY_MS, instantMs, spanMs, type Instant, type Span } from '../core/time.ts';
import { SqlError } from '../sql/index.ts';
import { expectationTest } from './lake/cleaning.ts';
import { isShortcutPath } from './lake/onelake.ts';
import { endMsOf, scheduleOf } from './pipeline.ts';
import { LIMITS, nameOf, scenarioSchema, type Pipeline, type Scenario } from './scenario.ts';

const refuse = (path: string, rule: string, values: Record<string, string>, english: string): never => {
  throw new InputError(path, { kind: 'rule', rule, values, english });
};

function checkSpan(path: string, length: Span, least: string, most: string): void {
  if (spanMs(length) < spanMs(least))
    throw new InputError(path, { kind: 'too-small', got: shown(length), limit: least });
  if (spanMs(length) > spanMs(most))
    throw new InputError(path, { kind: 'too-large', got: shown(length), limit: most });
}

/** A time after the last day is allowed, and never comes: shortening a run must not break it. */
function checkTime(path: string, at: Instant): void {
  if (instantMs(at) < DEFAULT_DAY_MS)
    throw new InputError(path, { kind: 'too-small', got: shown(at), limit: 'day 1 00:00' });
  if (instantMs(at) > DEFAULT_DAY_MS + LIMITS.days * DAY_MS) {
    throw new InputError(path, { kind: 'too-large', got: shown(at), limit: `day ${LIMITS.days} 23:59` });
  }
}

function checkAmong(path: string, name: string, allowed: string[]): void {
  if (!allowed.includes(name)) throw new InputError(path, { kind: 'option', got: shown(name), allowed });
}

function checkUnique(names: string[], pathOf: (index: number) => string): void {
  const index = names.findIndex((name, at) => names.indexOf(name) < at);
  if (index >= 0) throw new InputError(pathOf(index), { kind: 'duplicate', got: shown(names[index]) });
}

function checkPipeline(path: string, { at, every, activities }: Pipeline): void {
  if (at !== undefined) checkTime(`${path}.at`, at);
  if (every !== undefined) {
    if (at === undefined) throw new InputError(`${path}.every`, { kind: 'needs', other: 'at' });
    checkSpan(`${path}.every`, every, '1m', '14d');
  }
  const names = activities.map(nameOf);
  checkUnique(names, (index) => `${path}.activities[${index}].name`);
  for (const [index, { after, retryEvery }] of activities.entries()) {
    checkSpan(`${path}.activities[${index}].retryEvery`, retryEvery, '30s', '1d');
    // Depending only on earlier activities rules out a cycle.
    const link = after.findIndex(({ activity }) => !names.slice(0, index).includes(activity));
    if (link < 0) continue;
    const got = shown(after[link]!.activity);
    const english = `is ${got}; name an activity that is listed before this one`;
    refuse(`${path}.activities[${index}].after[${link}].activity`, 'earlier-activity', { got }, english);
  }
}

function checkAttempts(scenario: Scenario): void {
  const { pipelines, events, files, days } = scenario;
  let attempts = 0;
  for (const [index, pipeline] of pipelines.entries()) {
    const reruns = events.filter((event) => event.do === 'rerun' && event.pipeline === pipeline.name).length;
    const runs =
      scheduleOf(pipeline, endMsOf(scenario)).length + reruns + (pipeline.onFile ? days + files.length : 0);
    attempts += runs * pipeline.activities.reduce((sum, { retries }) => sum + 1 + retries, 0);
    if (attempts <= LIMITS.attempts) continue;
    const limit = String(LIMITS.attempts);
    const english = `could take the run past ${limit} activity attempts, which is the limit; run it less often`;
    refuse(`pipelines[${index}]`, 'too-many-attempts', { limit }, english);
  }
}

function checkFile(path: string, { at, header, rows, dataset }: Scenario['files'][number]): void {
  checkTime(`${path}.at`, at);
  if (dataset !== undefined) {
    if (header ?? rows)
      throw new InputError(`${path}.dataset`, { kind: 'excludes', other: header ? 'header' : 'rows' });
    return;
  }
  if (!header || !rows) throw new InputError(`${path}.${header ? 'rows' : 'header'}`, { kind: 'missing' });
  checkUnique(
    header.map((name) => name.toLowerCase()),
    (index) => `${path}.header[${index}]`,
  );
  const long = rows.findIndex((row) => row.length > header.length);
  if (long >= 0)
    throw new InputError(`${path}.rows[${long}]`, { kind: 'too-many', limit: header.length, of: 'items' });
}

function checkExpectation(path: string, sql: string): void {
  try {
    expectationTest(sql);
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    refuse(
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
    const got = shown(lake.shortcut);
    refuse(
      'lake.shortcut',
      'shortcut-path',
      { got },
      `is ${got}; put a shortcut under Files, or directly under Tables`,
    );
  }
  silver.expectations.forEach(({ expect }, index) =>
    checkExpectation(`silver.expectations[${index}].expect`, expect),
  );
  if (stream) {
    checkSpan('stream.trigger', stream.trigger, '1m', '1d');
    checkSpan('stream.window', stream.window, '1m', '1d');
    checkSpan('stream.delay', stream.delay, '0s', '1d');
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
