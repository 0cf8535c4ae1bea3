import type { Datasets } from '../core/dataset.ts';
import type { Engine } from '../core/run.ts';
import { finish, part, type Task } from '../core/task.ts';
import { dateTimeMs, spanMs } from '../core/time.ts';
import { fail, LimitExceeded, splitScript, type Position } from '../sql/index.ts';
import { landFile } from './commands/copy-into.ts';
import type { FolderDataset } from './folder.ts';
import { typedWrite } from './commands/typed-write.ts';
import { commit } from './commit.ts';
import { elsewhere } from './constraints.ts';
import { once, prepareSql, refusal, type Status } from './execute.ts';
import { byImportance, type DeltaFact, type EngineError, type FactOf } from './facts.ts';
import { storagePath } from './log/actions.ts';
import { race, type RaceState } from './race.ts';
import { DeltaRun } from './run.ts';
import { LIMITS, type DeltaOptions, type DeltaScenario, type DeltaStep } from './scenario.ts';
import { Execution, Session, type FileUse, type ResultSet } from './session.ts';
import type { Table } from './table.ts';
import { Transaction } from './transaction.ts';

/** What came of one step: a statement, a typed write, a wait, a whole repeat or one turn of a race. */
export interface Outcome {
  timeMs: number;
  status: Status;
  facts: DeltaFact[];
  /** The statement that ran, and where it stands in its step's text. */
  sql?: string;
  position?: Position;
  error?: EngineError;
  result?: ResultSet;
  race?: RaceState;
  /** The first 200. The `scan` facts count them all. */
  filesRead: FileUse[];
  filesWritten: FileUse[];
}

/** An outcome as the run keeps it, with only the start of any long list. */
export interface StepRecord extends Outcome {
  /** The index in the scenario's `steps`, or -1 for the start. */
  input: number;
  resultRowCount?: number;
  focus?: Table;
}

const KEPT_ROWS = 200;
const LAST_MS = Date.UTC(9999, 0, 1);

/** A Spark session, fed one scenario step at a time. */
export class DeltaEngine implements Engine<DeltaStep, Outcome[], DeltaScenario, DeltaRun> {
  readonly #session: Session;
  readonly #inputs: DeltaStep[] = [];
  readonly #records: StepRecord[] = [];
  readonly #paceMs: number;
  #work = 0;
  #focus?: Table;
  #settingUp = true;
  readonly #setupProblems: DeltaFact[] = [];

  constructor(options: DeltaOptions = {}, datasets?: Datasets) {
    this.#session = new Session(options, datasets);
    this.#paceMs = spanMs(options.pace ?? 1);
  }

  /** Runs the scenario's `setup`, all of which is step 0. Every other method does this first if need be. */
  *settingUp(): Task<void> {
    if (!this.#settingUp) return;
    const { options, engine, tables } = this.#session;
    const { setup = [], preset = 'open-source' } = options;
    for (const [index, step] of setup.entries()) yield* part(this.#perform(step), index, setup.length);
    this.#settingUp = false;
    const facts: DeltaFact[] = [
      { kind: 'start', engine, preset, tables: tables.size },
      ...this.#setupProblems.slice(0, 5),
    ];
    this.#record(this.#outcome(facts));
  }

  /** Gives one outcome for each step that the input made: pasted SQL makes one for each statement. */
  apply(step: DeltaStep): Outcome[] {
    return finish(this.applying(step));
  }

  *applying(step: DeltaStep): Task<Outcome[]> {
    yield* this.settingUp();
    this.#inputs.push(step);
    return yield* this.#perform(step);
  }

  run(): DeltaRun {
    finish(this.settingUp());
    return new DeltaRun(this.#records, this.#session);
  }

  scenario(): DeltaScenario {
    return { ...this.#session.options, format: 1, sim: 'delta', steps: [...this.#inputs] };
  }

  #outcome(facts: DeltaFact[]): Outcome {
    return { timeMs: this.#session.nowMs, status: 'ok', facts, filesRead: [], filesWritten: [] };
  }

  #record(outcome: Outcome): Outcome {
    if (this.#settingUp) {
      // A fault in the setup would otherwise go unseen.
      if (outcome.error) this.#setupProblems.push(outcome.facts.find(({ kind }) => kind === outcome.status)!);
      return outcome;
    }
    const { timeMs, status, facts, sql, position, error, result, race, filesRead, filesWritten } = outcome;
    // Spelt out, because spreading outcomes of many shapes is slow.
    this.#session.step = this.#records.push({
      timeMs,
      status,
      facts,
      sql,
      position,
      error,
      race,
      input: this.#inputs.length - 1,
      focus: this.#focus,
      result: result && { columns: result.columns, rows: result.rows.slice(0, KEPT_ROWS) },
      resultRowCount: result?.rows.length,
      filesRead,
      filesWritten: filesWritten.slice(0, KEPT_ROWS),
    });
    return outcome;
  }

  #advance(ms: number): number {
    const waitedMs = Math.max(0, Math.min(ms, LAST_MS - this.#session.nowMs));
    this.#session.nowMs += waitedMs;
    return waitedMs;
  }

  /** Takes what an execution has gathered since it was last asked. */
  #collect(execution: Execution, opened: boolean): Outcome {
    if (execution.focus?.names.length) this.#focus = execution.focus;
    const outcome = this.#outcome(byImportance(execution.facts.splice(0)));
    if (opened) {
      this.#work += execution.sql.meter.spent + 200;
      for (const { table, files } of execution.reads) {
        for (const { path, size } of files.slice(0, KEPT_ROWS - outcome.filesRead.length))
          outcome.filesRead.push({ table: table.name, path: storagePath(path), size });
      }
    }
    outcome.filesWritten = execution.uploads.splice(0);
    return outcome;
  }

  #execute(
    sql: string,
    prepare: (execution: Execution) => Transaction | ResultSet | void = (execution) =>
      prepareSql(execution, sql),
  ): Outcome {
    const execution = new Execution(this.#session);
    let ending: Partial<Outcome> | undefined;
    try {
      if (this.#work > LIMITS.scenarioWork) throw new LimitExceeded('scenarioWork', LIMITS.scenarioWork);
      const prepared = prepare(execution);
      if (prepared instanceof Transaction) commit(prepared);
      else if (prepared) {
        ending = { result: prepared };
        if (!execution.facts.some(({ kind }) => kind === 'setting'))
          execution.note({ kind: 'result', rows: prepared.rows.length });
      }
    } catch (thrown) {
      ending = refusal(execution, thrown, sql);
    }
    return Object.assign(this.#collect(execution, !execution.planning), sql && { sql }, ending);
  }

  *#perform(step: DeltaStep): Task<Outcome[]> {
    const outcomes: Outcome[] = [];
    const done = (outcome: Outcome) => outcomes.push(this.#record(outcome));
    if (typeof step === 'string') {
      for (const { sql, from, to } of splitScript(step)) {
        this.#advance(this.#paceMs);
        done(Object.assign(this.#execute(sql), { position: { from, to } }));
        yield to / step.length;
      }
    } else if ('write' in step) {
      this.#advance(this.#paceMs);
      done(
        this.#execute('', (execution) =>
          elsewhere(() => once(typedWrite(execution, step.write), step.write.txn)),
        ),
      );
    } else if ('open' in step) done(this.#execute('', (execution) => openTable(execution, step.open)));
    else if ('file' in step) done(this.#outcome([landFile(this.#session, step.file, step.text)]));
    else if ('repeat' in step) done(yield* this.#repeat(step));
    else if ('race' in step) {
      this.#advance(this.#paceMs);
      if (this.#work > LIMITS.scenarioWork) done(this.#execute(''));
      else {
        for (const { execution, state, status, error } of race(
          this.#session,
          step.race.map((text) => text.replace(/^\s*%%?sql\b/i, '').trim()),
        )) {
          done({
            ...this.#collect(execution, state.phase === 'read'),
            sql: state[state.writer].sql,
            race: state,
            status,
            error,
          });
          yield outcomes.length / 7;
        }
      }
    } else {
      const waitedMs = this.#advance(
        'wait' in step ? spanMs(step.wait) : dateTimeMs(step.at) - this.#session.nowMs,
      );
      done(this.#outcome([{ kind: 'waited', waitedMs }]));
    }
    yield 1;
    return outcomes;
  }

  /** Runs a script many times as one step, with `{i}` counting from 1. It stops at the first refusal. */
  *#repeat({ repeat, sql, every }: Extract<DeltaStep, { repeat: number }>): Task<Outcome> {
    const summary: FactOf<'repeated'> = {
      kind: 'repeated',
      times: 0,
      commits: 0,
      filesAdded: 0,
      filesRemoved: 0,
      checkpoints: 0,
      compactions: 0,
    };
    const scripts = [...splitScript(sql)].map((piece) => piece.sql);
    const latest = new Map<string, DeltaFact>();
    const [filesRead, filesWritten]: [FileUse[], FileUse[]] = [[], []];
    let last = this.#outcome([]);
    while (summary.times < repeat && !last.error) {
      const counter = String(++summary.times);
      for (const [index, script] of scripts.entries()) {
        this.#advance(index === 0 && every !== undefined ? spanMs(every) : this.#paceMs);
        last = this.#execute(script.replaceAll('{i}', counter));
        filesRead.push(...last.filesRead.slice(0, KEPT_ROWS - filesRead.length));
        for (const file of last.filesWritten) filesWritten.push(file);
        for (const fact of last.facts) {
          latest.set(fact.kind, fact);
          summary.checkpoints += Number(fact.kind === 'checkpoint');
          summary.compactions += Number(fact.kind === 'optimized');
          if (fact.kind !== 'committed') continue;
          summary.commits++;
          summary.filesAdded += fact.filesAdded;
          summary.filesRemoved += fact.filesRemoved;
        }
        if (last.error) break;
        yield summary.times / repeat;
      }
    }
    const facts = last.error ? [...last.facts, summary] : [summary, ...byImportance([...latest.values()])];
    return { ...last, facts, filesRead, filesWritten };
  }
}

function openTable(execution: Execution, { table, dataset }: { table: string; dataset: string }): void {
  const found: Partial<FolderDataset> | undefined = execution.session.datasets?.get(dataset);
  if (!found?.openAs) fail('PATH_NOT_FOUND', `Path does not exist: ${dataset}.`);
  found.openAs(execution, table);
}

export function* simulation({ steps, ...options }: DeltaScenario, datasets?: Datasets): Task<DeltaRun> {
  const engine = new DeltaEngine(options, datasets);
  yield* part(engine.settingUp(), 0, steps.length + 1);
  for (const [index, step] of steps.entries())
    yield* part(engine.applying(step), index + 1, steps.length + 1);
  return engine.run();
}

export const simulate = (scenario: DeltaScenario, datasets?: Datasets): DeltaRun =>
  finish(simulation(scenario, datasets));
