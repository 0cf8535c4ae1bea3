import { groupBy } from '../../core/lists.ts';
import {
  fail,
  hintsFrom,
  indexOfName,
  sameName,
  Scope,
  uuid,
  type Condition,
  type StatementOf,
} from '../../sql/index.ts';
import { alongCurve } from '../curves.ts';
import type { FactOf } from '../facts.ts';
import { totalBytes, type AddFile } from '../log/actions.ts';
import { clusteringOf, type TableColumn } from '../log/schema.ts';
import { GIB, isTrue, MIB, property, sizeBytes } from '../properties.ts';
import { fieldsOf, openFile } from '../reading.ts';
import type { Execution } from '../session.ts';
import { FileFilter } from '../skipping.ts';
import type { Table } from '../table.ts';
import { evenly, Transaction } from '../transaction.ts';
import { byPartition, compactionBins, hasManyDeleted, packBins, partitionKey } from '../upkeep.ts';
import { orderingColumns } from './define.ts';
import { predicateParameter } from './edit.ts';

/** A cube of clustered files this large is finished, and is not clustered again. */
const FULL_CUBE_BYTES = 100 * GIB;

function targetBytesFor({ session }: Execution, table: Table): number {
  const chosen =
    sizeBytes(property(table.metadata, 'targetFileSize')) ?? session.settings.amount('maxFileSize');
  if (chosen || session.options.preset !== 'fabric' || session.engine !== '4.1') return chosen ?? GIB;
  // Runtime 2.0 goes from 128 MB below 10 GB to 1 GB at 10 TB. Doubling at each tenfold is our reading.
  const tenfolds = Math.floor(Math.log10(totalBytes(table.head.files.values()) / (10 * GIB)));
  return 128 * MIB * 2 ** Math.max(0, Math.min(3, tenfolds));
}

function chosenFiles(execution: Execution, table: Table, where: Condition | undefined): AddFile[] {
  const test = where && new Scope(fieldsOf(table, table.metadata), execution.sql).condition(where.expression);
  const filter = new FileFilter(table.metadata, hintsFrom(test));
  if (where && (!filter.partitionsOnly || test!.unstable)) {
    const message = `Predicate references a non-partition column. Only the partition columns may be referenced: [${table.metadata.partitionColumns.join(', ')}]`;
    fail('DELTA_NON_PARTITION_COLUMN_REFERENCE', message, where.expression);
  }
  execution.sql.meter.spend(table.head.files.size);
  return [...table.head.files.values()].filter((file) => filter.inPartition(file));
}

interface Plan {
  method: FactOf<'optimized'>['method'];
  bins: AddFile[][];
  targetBytes: number;
  keys?: TableColumn[];
  vOrder?: boolean;
}

function rewrite(
  transaction: Transaction,
  { method, bins, targetBytes, keys = [], vOrder }: Plan,
): Transaction {
  const { execution, table, columns } = transaction;
  const names = keys.map(({ name }) => name);
  for (const bin of bins) {
    // Which files OPTIMIZE makes follows from the log alone, so it also works on a real table without its rows.
    const unread = bin.some((file) => table.stored(file).unread);
    let liveBytes = 0;
    let rows = bin.flatMap((file) => {
      openFile(execution, table, file, !unread);
      transaction.remove(file, false);
      const { rowCount } = table.stored(file);
      liveBytes += rowCount ? (file.size / rowCount) * table.rowCount([file]) : file.size;
      return unread ? [] : table.liveRows(file, columns);
    });
    execution.sql.meter.spend(rows.length * keys.length * 3);
    if (keys.length)
      rows = alongCurve(
        rows,
        keys.map((key) => ({ index: columns.indexOf(key), type: key.type })),
        method === 'clustering' ? 'hilbert' : 'z',
      );
    const cube = method === 'clustering' && {
      ZCUBE_ID: uuid(execution.session.random),
      ZCUBE_ZORDER_BY: cubeKeys(keys),
    };
    const tags = (cube || vOrder) && { ...cube, ...(vOrder && { VORDER: 'true' }) };
    const marks = { dataChange: false, ...(tags && { tags }), ...(cube && { clusteringProvider: 'liquid' }) };
    const count = Math.max(1, keys.length && Math.floor(totalBytes(bin) / targetBytes));
    for (const share of evenly(rows, count))
      transaction.writeFile(share, { ...marks, size: Math.round((liveBytes / rows.length) * share.length) });
    const rowCount = table.rowCount(bin);
    for (let index = 0; unread && index < count; index++) {
      const size = Math.round(liveBytes / count);
      transaction.writeUnreadFile(bin[0]!, Math.floor((rowCount + index) / count), { ...marks, size });
    }
  }
  const removed = bins.flat();
  execution.reads.push({
    table,
    version: table.head.version,
    files: removed,
    filter: new FileFilter(table.metadata, []),
  });
  const sizes = transaction.added.map(({ size }) => size).sort((a, b) => a - b);
  const quartiles = ['min', 'p25', 'p50', 'p75', 'max'].map(
    (name, at) =>
      [
        `${name}FileSize`,
        sizes[Math.min(sizes.length - 1, Math.floor((sizes.length * at) / 4))] ?? 0,
      ] as const,
  );
  const bytesRewritten = totalBytes(removed);
  transaction.metrics = {
    numAddedFiles: sizes.length,
    numRemovedFiles: removed.length,
    numAddedBytes: transaction.bytesAdded,
    numRemovedBytes: bytesRewritten,
    ...Object.fromEntries(quartiles),
    numDeletionVectorsRemoved: removed.filter((file) => file.deletionVector).length,
  };
  transaction.parameters = {
    ...transaction.parameters,
    [method === 'clustering' ? 'clusterBy' : 'zOrderBy']: JSON.stringify(names),
    auto: String(method === 'auto'),
  };
  transaction.facts.push({
    kind: 'optimized',
    table: table.name,
    method,
    columns: names,

    filesRemoved: removed.length,
    filesAdded: sizes.length,
    bytesRewritten,
  });
  return transaction;
}

const cubeKeys = (keys: TableColumn[]) => JSON.stringify(keys.map(({ physicalName }) => physicalName));

/** New files and unfinished cubes. Cubes on other keys wait for FULL, and one cube alone is already in order. */
function clusteringBins(files: AddFile[], keys: TableColumn[], full: boolean): AddFile[][] {
  const isCurrent = (file: AddFile) => file.tags?.ZCUBE_ZORDER_BY === cubeKeys(keys);
  const groups = [...groupBy(files, (file) => file.tags?.ZCUBE_ID).values()].filter((group) =>
    isCurrent(group[0]!) ? totalBytes(group) < FULL_CUBE_BYTES : full || !group[0]!.tags?.ZCUBE_ID,
  );
  return !groups.length || (groups.length === 1 && isCurrent(groups[0]![0]!)) ? [] : [groups.flat()];
}

function planOptimize(
  transaction: Transaction,
  { where, zOrderBy, full, vOrder }: StatementOf<'optimize'>,
): Plan {
  const { execution, table } = transaction;
  const clustering = clusteringOf(table.head);
  if (clustering.length && zOrderBy.length)
    fail(
      'DELTA_CLUSTERING_WITH_ZORDER_BY',
      'OPTIMIZE command for Delta table with clustering cannot specify ZORDER BY.',
    );
  if (clustering.length && where)
    fail(
      'DELTA_CLUSTERING_WITH_PARTITION_PREDICATE',
      "OPTIMIZE command for Delta table with clustering doesn't support partition predicates.",
    );
  if (full && !clustering.length)
    fail(
      'DELTA_OPTIMIZE_FULL_NOT_SUPPORTED',
      'OPTIMIZE FULL is only supported for clustered tables with non-empty clustering columns.',
    );
  const files = chosenFiles(execution, table, where);
  const targetBytes = targetBytesFor(execution, table);
  if (clustering.length)
    return {
      method: 'clustering',
      bins: clusteringBins(files, clustering, full),
      keys: clustering,
      targetBytes,
      vOrder,
    };
  const partitioned = zOrderBy.find((name) =>
    table.metadata.partitionColumns.some((other) => sameName(name, other)),
  );
  if (partitioned)
    fail(
      'DELTA_ZORDERING_ON_PARTITION_COLUMN',
      `${partitioned} is a partition column. Z-Ordering can only be performed on data columns.`,
    );
  if (zOrderBy.length) {
    const unknown = zOrderBy.find((name) => indexOfName(transaction.columns, name) < 0);
    if (unknown)
      fail(
        'DELTA_ZORDERING_COLUMN_DOES_NOT_EXIST',
        `Z-Ordering column ${unknown} does not exist in data schema.`,
      );
    return {
      method: 'z-order',
      bins: byPartition(files),
      keys: orderingColumns(transaction, zOrderBy, 'DELTA_ZORDERING_ON_COLUMN_WITHOUT_STATS'),
      targetBytes,
      vOrder,
    };
  }
  const bins = compactionBins(
    files,
    execution.session.settings.amount('minFileSize') ?? targetBytes,
    targetBytes,
  );
  if (!bins.length && files.some(hasManyDeleted)) execution.differs('lone-file-purge');
  // V-Order is a way of writing a file, so a file that lacks it is rewritten even when alone.
  const binned = new Set(bins.flat());
  const lone = vOrder
    ? files.filter((file) => !binned.has(file) && !file.tags?.VORDER).map((file) => [file])
    : [];
  return { method: 'compaction', bins: [...bins, ...lone], targetBytes, vOrder };
}

export function optimize(
  execution: Execution,
  statement: StatementOf<'optimize' | 'reorg'>,
): Transaction | undefined {
  const transaction = new Transaction(
    execution,
    execution.table(statement.table),
    statement.kind.toUpperCase(),
  );
  transaction.parameters = { predicate: predicateParameter(statement.where) };
  const plan =
    statement.kind === 'optimize'
      ? planOptimize(transaction, statement)
      : planPurge(transaction, statement.where);
  if (plan.bins.length) return rewrite(transaction, plan);
  const because =
    plan.method === 'purge'
      ? 'nothing-to-purge'
      : plan.method === 'clustering'
        ? 'already-clustered'
        : 'nothing-to-optimize';
  return transaction.abandon(because);
}

/** REORG rewrites the files that still hold deleted rows or dropped columns. */
function planPurge({ execution, table, columns }: Transaction, where: Condition | undefined): Plan {
  const kept = new Set(columns.map(({ physicalName }) => physicalName));
  const stale = (file: AddFile) =>
    file.deletionVector ?? table.stored(file).columns.some(({ physicalName }) => !kept.has(physicalName));
  const targetBytes = targetBytesFor(execution, table);
  return {
    method: 'purge',
    bins: packBins(chosenFiles(execution, table, where).filter(stale), targetBytes),
    targetBytes,
  };
}

/** Right after a write, compacts the partitions that it touched if they have enough small files. */
export function autoCompaction(
  execution: Execution,
  table: Table,
  written: AddFile[],
): Transaction | undefined {
  const { settings } = execution.session;
  if (!isTrue(settings.text('autoCompact') ?? property(table.metadata, 'autoOptimize.autoCompact')))
    return undefined;
  const targetBytes = settings.amount('compactMaxFileSize') ?? 128 * MIB;
  const leastFiles = settings.amount('compactMinFiles') ?? 50;
  if (table.head.files.size < leastFiles) return undefined;
  const touched = new Set(written.map(partitionKey));
  const small = [...table.head.files.values()].filter(
    (file) => file.size < targetBytes / 2 && touched.has(partitionKey(file)),
  );
  const crowded = byPartition(small).filter((files) => files.length >= leastFiles);
  const bins = compactionBins(crowded.flat(), targetBytes / 2, targetBytes);
  return bins.length
    ? rewrite(new Transaction(execution, table, 'OPTIMIZE'), { method: 'auto', bins, targetBytes })
    : undefined;
}
