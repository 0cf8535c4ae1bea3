import { groupBy, remembered } from '../core/lists.ts';
import { fail, indexOfName, keyOf, LimitExceeded, uuid, type Row } from '../sql/index.ts';
import type { DeltaFact, FactOf } from './facts.ts';
import {
  totalBytes,
  uuidToZ85,
  vectorId,
  vectorPath,
  type Action,
  type AddFile,
  type DeletionVector,
  type Metadata,
} from './log/actions.ts';
import { featuresOf, PLAIN_PROTOCOL, protocolFor, type Feature } from './log/protocol.ts';
import { columnsOf, partitionIndexes, type TableColumn } from './log/schema.ts';
import { partitionValue, statsJson } from './log/stats.ts';
import { enabled, isTrue, MIB, property } from './properties.ts';
import { LIMITS } from './scenario.ts';
import type { Execution } from './session.ts';
import { cellText } from './skipping.ts';
import type { FolderFile, Table } from './table.ts';

/** Cuts a list into `count` runs of nearly equal length, none of them empty. */
export function evenly<Item>(items: readonly Item[], count: number): (readonly Item[])[] {
  const parts = Math.min(items.length, Math.max(1, count));
  if (parts === 1) return [items];
  const edge = (part: number) => Math.ceil((part * items.length) / parts);
  return Array.from({ length: parts }, (_, part) => items.slice(edge(part), edge(part + 1)));
}

/** As Hive escapes a folder's name. */
const folderText = (text: string) =>
  text.replace(
    /[^ -~\x80-\uffff]|["#%'*/:=?\\{[\]^]/g,
    (letter) => `%${letter.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
const uriOf = (path: string) => path.replace(/[^!-~\x80-\uffff]|[%<>`|}]/g, encodeURIComponent);

/** The columns that get statistics. */
const indexedColumns = remembered((metadata: Metadata): number[] => {
  const [columns, partitions] = [columnsOf(metadata), partitionIndexes(metadata)];
  const named = property(metadata, 'dataSkippingStatsColumns')
    ?.split(',')
    .map((name) => indexOfName(columns, name.trim().replaceAll('`', '')));
  const count = Number(property(metadata, 'dataSkippingNumIndexedCols') ?? 32);
  const data = (named ?? [...columns.keys()]).filter((index) => index >= 0 && !partitions.includes(index));
  return named || count < 0 ? data : data.slice(0, count);
}, new WeakMap());

/** A statement's work before it commits: the files that it wrote and the actions that it wants to log. */
export class Transaction {
  readonly actions: Action[] = [];
  readonly staged: FolderFile[] = [];
  /** Told only if the commit succeeds. */
  readonly facts: DeltaFact[] = [];
  readonly readVersion: number;
  parameters: Record<string, string> = {};
  metrics: Record<string, number> = {};
  metadata: Metadata;

  constructor(
    readonly execution: Execution,
    readonly table: Table,
    public operation: string,
  ) {
    this.readVersion = table.head.version;
    this.metadata = table.metadata;
    execution.focus = table;
  }

  get columns(): readonly TableColumn[] {
    return columnsOf(this.metadata);
  }

  get added(): AddFile[] {
    return this.actions.filter(({ add }) => add).map(({ add }) => add!);
  }

  get removed() {
    return this.actions.filter(({ remove }) => remove).map(({ remove }) => remove!);
  }

  get reads() {
    return this.execution.reads.filter(
      ({ table, version }) => table === this.table && version === this.readVersion,
    );
  }

  /** It only adds files, and what it adds does not depend on what the table holds. */
  get isBlindAppend(): boolean {
    return !this.reads.length && !this.actions.some(({ remove }) => remove);
  }

  get rowBytes(): number {
    return this.execution.session.options.rowBytes ?? 1000;
  }

  /** Sets the table's metadata, and raises the protocol as far as that needs. */
  define(metadata: Metadata, features: Feature[] = []): void {
    const current = this.table.head.protocol;
    const protocol = protocolFor(
      metadata,
      current ?? PLAIN_PROTOCOL,
      features,
      this.execution.session.engine === '4.1',
    );
    this.metadata = metadata;
    this.actions.push({ metaData: metadata });
    if (protocol === current) return;
    this.actions.push({ protocol });
    if (featuresOf(protocol).length === featuresOf(current ?? PLAIN_PROTOCOL).length) return;
    this.facts.push({
      kind: 'protocol-raised',
      table: this.table.name,
      reader: protocol.minReaderVersion,
      writer: protocol.minWriterVersion,
    });
  }

  remove({ path, partitionValues, size, deletionVector }: AddFile, dataChange = true): void {
    if (dataChange && enabled(this.table.metadata, 'appendOnly')) this.refuseAppendOnly();
    const deletionTimestamp = this.execution.session.nowMs;
    this.actions.push({
      remove: {
        path,
        deletionTimestamp,
        dataChange,
        extendedFileMetadata: true,
        partitionValues,
        size,
        ...(deletionVector && { deletionVector }),
      },
    });
  }

  /** There is nothing to commit. */
  abandon(because: FactOf<'no-commit'>['because']): undefined {
    const { name, head } = this.table;
    this.execution.note({ kind: 'no-commit', table: name, version: head.version, because });
  }

  refuseAppendOnly(): never {
    this.execution.note({
      kind: 'violation',
      table: this.table.name,
      constraint: 'append-only',
      condition: 'delta.appendOnly',
    });
    return fail('DELTA_CANNOT_MODIFY_APPEND_ONLY', 'This table is configured to only allow appends.');
  }

  #stage(path: string, kind: FolderFile['kind'], size: number, rows: readonly Row[]): void {
    if (this.table.storage.size + this.staged.length >= LIMITS.files)
      throw new LimitExceeded('files', LIMITS.files);
    const { columns, execution } = this;
    execution.sql.meter.spend(50 + (rows.length * columns.length) / 4);
    this.staged.push({
      path,
      kind,
      size,
      rows,
      rowCount: rows.length,
      columns,
      modifiedMs: execution.session.nowMs,
    });
  }

  #byPartition(rows: readonly Row[]): (readonly Row[])[] {
    const indexes = partitionIndexes(this.metadata);
    if (!indexes.length) return rows.length ? [rows] : [];
    // An empty string cannot be told from NULL in a partition value.
    const plain = rows.map((row) =>
      indexes.reduce((soFar, index) => (soFar[index] === '' ? soFar.with(index, null) : soFar), row),
    );
    return [...groupBy(plain, (row) => keyOf(indexes.map((index) => row[index]!))).values()];
  }

  #stageRows(rows: readonly Row[], kind: 'data' | 'change', size = rows.length * this.rowBytes) {
    const values = partitionIndexes(this.metadata).map((index) => {
      const { physicalName, type } = this.columns[index]!;
      return [physicalName, cellText(rows[0]![index], type)] as const;
    });
    const folder = values
      .map(
        ([name, value]) =>
          `${folderText(name)}=${value === null ? '__HIVE_DEFAULT_PARTITION__' : folderText(value)}/`,
      )
      .join('');
    const name = `${String(this.staged.length).padStart(5, '0')}-${uuid(this.execution.session.random)}.c000.snappy.parquet`;
    const path = kind === 'data' ? `${folder}part-${name}` : `_change_data/${folder}cdc-${name}`;
    this.#stage(path, kind, size, rows);
    return { path: folder ? uriOf(path) : path, partitionValues: Object.fromEntries(values), size };
  }

  get indexedColumns(): number[] {
    return indexedColumns(this.metadata);
  }

  /** Writes one file. Its rows must all belong to one partition. */
  writeFile(rows: readonly Row[], extra?: Partial<AddFile>): AddFile {
    const { settings, nowMs } = this.execution.session;
    const vOrder =
      settings.on('vOrder') ||
      enabled(this.metadata, 'parquet.vorder.enabled') ||
      enabled(this.metadata, 'parquet.vorder.default');
    const { path, partitionValues, size } = this.#stageRows(rows, 'data', extra?.size);
    const stats = statsJson(rows, this.columns, this.indexedColumns);
    const add: AddFile = { path, partitionValues, size, modificationTime: nowMs, dataChange: true, stats };
    Object.assign(add, extra);
    if (vOrder) add.tags = { ...add.tags, VORDER: 'true' };
    this.actions.push({ add });
    return add;
  }

  /** Writes a file whose rows are not known, only their number, in the partition of `like`. */
  writeUnreadFile(like: AddFile, rowCount: number, extra: Partial<AddFile>): void {
    const row = this.columns.map((column) => partitionValue(like, column));
    this.writeFile([row], { ...extra, stats: rowCount ? `{"numRecords":${rowCount}}` : undefined });
    Object.assign(this.staged.at(-1)!, { rows: [], rowCount, unread: true });
  }

  #optimizesWrites(): boolean {
    const { settings, options } = this.execution.session;
    const chosen = settings.chosen('optimizeWrite') ?? property(this.metadata, 'autoOptimize.optimizeWrite');
    return chosen === undefined
      ? options.preset === 'fabric' && this.metadata.partitionColumns.length > 0
      : isTrue(chosen);
  }

  /** Each task writes a file for each partition that it meets, unless optimize write gathers the rows first. */
  write(rows: readonly Row[], tasks: number): AddFile[] {
    const { settings } = this.execution.session;
    let groups =
      tasks > 1 ? evenly(rows, tasks).flatMap((share) => this.#byPartition(share)) : this.#byPartition(rows);
    if (groups.length && this.#optimizesWrites()) {
      const binSize = settings.amount('binSize') ?? 128;
      // Open-source Delta counts this setting in MiB, and Fabric's examples in bytes.
      const binBytes = /^\d{1,5}$/.test(settings.text('binSize') ?? '128') ? binSize * MIB : binSize;
      const filesWithout = groups.length;
      groups = this.#byPartition(rows).flatMap((partition) =>
        evenly(partition, Math.ceil((partition.length * this.rowBytes) / binBytes)),
      );
      this.facts.push({
        kind: 'optimized-write',
        table: this.table.name,
        files: groups.length,
        filesWithout,
      });
    }
    const most = settings.amount('maxRecordsPerFile');
    if (most)
      groups = groups.flatMap((group) =>
        Array.from({ length: Math.ceil(group.length / most) }, (_, index) =>
          group.slice(index * most, (index + 1) * most),
        ),
      );
    return groups.map((group) => this.writeFile(group));
  }

  /** Each row has its change type after the table's columns. */
  writeChanges(rows: readonly Row[]): number {
    const groups = this.#byPartition(rows);
    for (const group of groups)
      this.actions.push({ cdc: { ...this.#stageRows(group, 'change'), dataChange: false } });
    return groups.length;
  }

  /** Adds each file again, with a vector of all its deleted rows. The vectors share one new file. */
  writeVectors(marks: { file: AddFile; positions: ReadonlySet<number> }[]): void {
    const pathOrInlineDv = uuidToZ85(uuid(this.execution.session.random));
    let offset = 1;
    let deletionVector: DeletionVector | undefined;
    for (const { file, positions } of marks) {
      deletionVector = {
        storageType: 'u',
        pathOrInlineDv,
        offset,
        sizeInBytes: 32 + 2 * positions.size,
        cardinality: positions.size,
      };
      offset += deletionVector.sizeInBytes + 8;
      this.table.vectors.set(vectorId(deletionVector), positions);
      // The minimum and maximum may now belong to deleted rows.
      const stats = file.stats?.replace(/(,"tightBounds":false)?}$/, ',"tightBounds":false}');
      this.actions.push({ add: { ...file, dataChange: true, stats, deletionVector } });
    }
    if (deletionVector) this.#stage(vectorPath(deletionVector)!, 'vector', offset, []);
  }

  upload(): void {
    for (const file of this.staged) {
      if (this.table.storage.has(file.path)) continue;
      this.execution.uploads.push({ table: this.table.name, path: file.path, size: file.size });
      this.table.store(file, this.execution.session.step);
    }
  }

  get bytesAdded(): number {
    return totalBytes(this.staged.filter(({ kind }) => kind === 'data'));
  }
}
