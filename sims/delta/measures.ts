import { sum } from 'd3-array';
import type { MeasureValue } from '../core/run.ts';
import { HOUR_MS } from '../core/time.ts';
import { isNumeric, keyOf, type Row } from '../sql/index.ts';
import type { StepRecord } from './engine.ts';
import type { DeltaFact, FactOf } from './facts.ts';
import { totalBytes } from './log/actions.ts';
import { columnsOf } from './log/schema.ts';
import { cellsOf, type TableAt } from './views.ts';

const vectorCounts = ({ snapshot }: TableAt) =>
  [...snapshot.files.values()].flatMap((file) => file.deletionVector?.cardinality ?? []);

/** Counts only the rows that are here: those of a real file that was not loaded are unknown. */
const surplus = (rows: Row[], keyFor: (row: Row) => unknown) => rows.length - new Set(rows.map(keyFor)).size;

/** Of the table named by `of`, or else of the one that the step was about. Without a table they are 0. */
export const TABLE_MEASURES = {
  version: (at) => at.latest,
  earliestVersion: (at) => at.table.earliestVersion(at.step),
  logCommits: (at) => at.latest + 1 - at.table.earliestVersion(at.step),
  checkpoints: ({ table, step, latest }) =>
    table.checkpoints.filter(({ version }) => version <= latest && version >= table.earliestVersion(step))
      .length,
  /** JSON commits that a reader of the latest version replays after its checkpoint. */
  commitsToReplay: ({ table, latest }) => latest - (table.checkpointFor(latest) ?? -1),
  readableVersions: (at) => at.readability.filter((state) => state === 'readable').length,
  unreadableVersions: (at) => at.readability.filter((state) => state !== 'readable').length,
  oldestReadableVersion: (at) => at.readability.indexOf('readable'),
  lastOperation: ({ table, latest }) => table.commits[latest]!.actions[0]!.commitInfo!.operation,
  rows: (at) => at.rowCount,
  /** Rows beyond the first with the same value in the first column. */
  duplicateKeys: (at) => surplus(at.rows, (row) => row[0]),
  duplicateRows: (at) => surplus(at.rows, keyOf),
  columns: (at) => columnsOf(at.snapshot.metadata!).length,
  partitions: (at) =>
    new Set([...at.snapshot.files.values()].map((file) => JSON.stringify(file.partitionValues))).size,
  liveFiles: (at) => at.snapshot.files.size,
  liveBytes: (at) => at.storage.live.bytes,
  averageFileBytes: ({ snapshot: { files } }) => files.size && totalBytes(files.values()) / files.size,
  storedFiles: (at) => at.storage.total.files,
  storedBytes: (at) => at.storage.total.bytes,
  /** On disk, and no part of the latest version. */
  deadBytes: ({ storage }) => storage.total.bytes - storage.live.bytes,
  deadRowsOnDisk: (at) => at.deadRowsOnDisk,
  tombstones: (at) => at.storage.tombstone.files,
  untrackedFiles: (at) => at.storage.untracked.files,
  vacuumedFiles: (at) => at.storage.vacuumed.files,
  vacuumedBytes: (at) => at.storage.vacuumed.bytes,
  deletionVectors: (at) => vectorCounts(at).length,
  softDeletedRows: (at) => sum(vectorCounts(at)),
  vOrderedFiles: (at) => [...at.snapshot.files.values()].filter((file) => file.tags?.VORDER).length,
  withinGuardrails: (at) => at.directLake.withinGuardrails,
} satisfies Record<string, (at: TableAt) => MeasureValue>;

type Records = readonly StepRecord[];
type Numbers<F> = { [Key in keyof F]: F[Key] extends number ? Key : never }[keyof F];

const sumIn = <Kind extends DeltaFact['kind']>(
  { facts }: StepRecord,
  kind: Kind,
  field: Numbers<FactOf<Kind>>,
  of?: string,
) =>
  facts
    .filter(
      (fact): fact is FactOf<Kind> => fact.kind === kind && (!of || !('table' in fact) || fact.table === of),
    )
    .reduce((sum, fact) => sum + Number(fact[field]), 0);

const inStep =
  <Kind extends DeltaFact['kind']>(kind: Kind, field: Numbers<FactOf<Kind>>) =>
  (records: Records, of?: string) =>
    sumIn(records.at(-1)!, kind, field, of);

/** Of the latest query that chose files, so that a goal still holds after another statement. */
const inLastQuery = (field: Numbers<FactOf<'scan'>>) => (records: Records, of?: string) => {
  const record = records.findLast((candidate) => candidate.result && sumIn(candidate, 'scan', 'total', of));
  return record ? sumIn(record, 'scan', field, of) : 0;
};

const countFacts = (kind: DeltaFact['kind']) => (records: Records) =>
  records.filter(({ facts }) => facts.some((fact) => fact.kind === kind)).length;

/** These get the steps up to and including the one asked about. */
export const STEP_MEASURES = {
  status: (records) => records.at(-1)!.status,
  /** Empty if the step raised none. */
  errorClass: (records) => records.at(-1)!.error?.errorClass ?? '',
  errors: (records) => records.filter(({ error }) => error).length,
  elapsedHours: (records) => (records.at(-1)!.timeMs - records[0]!.timeMs) / HOUR_MS,
  resultRows: (records) => records.at(-1)!.resultRowCount ?? 0,
  /** The first cell of the step's result: a number if it is one, and otherwise text. */
  resultValue: (records) => {
    const { rows: [row] = [], columns = [] } = records.at(-1)!.result ?? {};
    const text = (row && cellsOf(row, columns)[0]) ?? '';
    return text && isNumeric(columns[0]!.type) ? Number(text) : text;
  },
  filesAdded: inStep('committed', 'filesAdded'),
  filesRemoved: inStep('committed', 'filesRemoved'),
  bytesWritten: (records) => totalBytes(records.at(-1)!.filesWritten),
  rowsCopied: inStep('rows-changed', 'copied'),
  rowsUpdated: inStep('rows-changed', 'updated'),
  rowsDeleted: inStep('rows-changed', 'deleted'),
  rowsInserted: (records, of) =>
    inStep('merged', 'inserted')(records, of) + inStep('written', 'rows')(records, of),
  filesVacuumed: inStep('vacuumed', 'filesDeleted'),
  bytesVacuumed: inStep('vacuumed', 'bytesDeleted'),
  versionRead: inLastQuery('version'),
  filesRead: inLastQuery('read'),
  filesPruned: inLastQuery('pruned'),
  filesSkipped: inLastQuery('skipped'),
  bytesRead: inLastQuery('bytesRead'),
  conflicts: countFacts('race-lost'),
  retries: countFacts('race-retry'),
  skippedWrites: countFacts('write-skipped'),
  /** Of the latest race: "committed", "no-change", the error class that stopped the second writer, or empty. */
  raceOutcome: (records) => {
    const second = records.findLast(({ race }) => race)?.race?.second;
    return second?.error
      ? (second.error.errorClass ?? 'error')
      : second && /committed|no-change/.test(second.state)
        ? second.state
        : '';
  },
} satisfies Record<string, (records: Records, of?: string) => MeasureValue>;

export type DeltaMeasure = keyof typeof TABLE_MEASURES | keyof typeof STEP_MEASURES;
export const MEASURES = Object.keys({ ...TABLE_MEASURES, ...STEP_MEASURES }) as DeltaMeasure[];
