import { SqlError } from '../sql/index.ts';
import { commit, isolationOf } from './commit.ts';
import { checkAgainst, CONFLICTS } from './conflicts.ts';
import { prepareSql, refusal, type Status } from './execute.ts';
import type { CheckResult, EngineError, Writer } from './facts.ts';
import { storagePath } from './log/actions.ts';
import { Execution, type Session } from './session.ts';
import { Transaction } from './transaction.ts';

export type Phase = 'read' | 'write' | 'check' | 'commit';

export interface WriterState {
  sql: string;
  state: 'waiting' | 'read' | 'written' | 'checked' | 'committed' | 'no-change' | 'failed';
  readVersion?: number;
  committedVersion?: number;
  /** Paths; the first hundred of each. */
  read: string[];
  written: string[];

  checks?: CheckResult[];
  error?: EngineError;
}

export interface RaceState extends Record<Writer, WriterState> {
  /** Who acted in this step, and how. */
  writer: Writer;
  phase: Phase;
}

const pathsIn = (files: { path: string }[]) => files.slice(0, 100).map(({ path }) => storagePath(path));

class Racer {
  readonly execution: Execution;
  state: WriterState;
  status: Status = 'ok';
  transaction?: Transaction;

  constructor(
    readonly writer: Writer,
    sql: string,
    session: Session,
  ) {
    this.execution = new Execution(session);
    this.state = { sql, state: 'waiting', read: [], written: [] };
  }

  /** States are replaced, never changed, because earlier steps keep theirs. */
  #become(change: Partial<WriterState>): void {
    this.state = { ...this.state, ...change };
  }

  #fail(thrown: unknown): void {
    const { status, error } = refusal(this.execution, thrown, this.state.sql);
    [this.status, this.transaction] = [status, undefined];
    this.#become({ state: 'failed', error });
  }

  act(phase: Phase): void {
    const { execution, writer, transaction } = this;
    try {
      if (phase === 'read') this.#read();
      else if (transaction) this[phase](transaction);
      else execution.note({ kind: 'race-idle', writer, because: this.state.error ? 'failed' : 'no-change' });
    } catch (thrown) {
      this.#fail(thrown);
    }
  }

  #read(): void {
    const { execution, writer } = this;
    const prepared = prepareSql(execution, this.state.sql, true);
    if (!(prepared instanceof Transaction)) return this.#become({ state: 'no-change' });
    const { table, readVersion, reads, isBlindAppend } = (this.transaction = prepared);
    const files = reads.flatMap((read) => read.files);
    execution.note({
      kind: 'race-read',
      writer,
      table: table.name,
      version: readVersion,
      files: files.length,
      blindAppend: isBlindAppend,
    });
    this.#become({ state: 'read', readVersion, read: pathsIn(files) });
  }

  write(transaction: Transaction): void {
    const { staged, table } = transaction;
    transaction.upload();
    this.execution.note({
      kind: 'race-write',
      writer: this.writer,
      table: table.name,
      filesWritten: staged.length,
    });
    this.#become({
      state: 'written',
      written: staged.slice(0, 100).map(({ path }) => path),
    });
  }

  check(transaction: Transaction): void {
    const { execution, writer } = this;
    // Two writers that create one table each made their own, and only the winner's has the name.
    const table = execution.session.tables.get(transaction.table.name) ?? transaction.table;
    execution.focus = table;
    for (const winning of table.commits.slice(transaction.readVersion + 1)) {
      const checks = checkAgainst(transaction, winning);
      const winner = winning.actions[0]!.commitInfo!.operation;
      execution.note({
        kind: 'race-check',
        table: table.name,
        takenVersion: winning.version,
        winner,
        isolation: isolationOf(transaction),
        checks,
      });
      this.#become({ state: 'checked', checks });
      if (!checks.some(({ outcome }) => outcome === 'failed')) continue;
      if (winner === 'OPTIMIZE') execution.differs('optimize-conflict');
      return;
    }
    if (!this.state.checks) execution.note({ kind: 'race-idle', writer, because: 'version-free' });
  }

  commit(transaction: Transaction): void {
    const { table, readVersion, staged } = transaction;
    const failed = this.state.checks?.find(({ outcome }) => outcome === 'failed');
    if (failed) {
      const { errorClass, exception, message } = CONFLICTS[failed.check];
      this.execution.note({
        kind: 'race-lost',
        table: table.name,
        exception,
        orphanedFiles: staged.length,
      });
      throw new SqlError(errorClass, `${exception}: ${message}`);
    }
    const version = table.commits.length;
    if (version > readVersion + 1) this.execution.note({ kind: 'race-retry', table: table.name, version });
    commit(transaction);
    this.#become({ state: 'committed', committedVersion: version });
  }
}

const TURNS: [Writer, Phase][] = [
  ['first', 'read'],
  ['second', 'read'],
  ['first', 'write'],
  ['second', 'write'],
  ['first', 'commit'],
  ['second', 'check'],
  ['second', 'commit'],
];

/** Two writers start from one version, and the first commits first. Yields after each of the seven turns. */
export function* race(session: Session, [firstSql = '', secondSql = '']: string[]) {
  const racers = {
    first: new Racer('first', firstSql, session),
    second: new Racer('second', secondSql, session),
  };
  for (const [writer, phase] of TURNS) {
    const racer = racers[writer];
    const failedBefore = racer.state.error;
    racer.act(phase);
    const state: RaceState = { writer, phase, first: racers.first.state, second: racers.second.state };
    const error = failedBefore ? undefined : racer.state.error;
    yield { execution: racer.execution, state, status: error ? racer.status : 'ok', error };
  }
}
