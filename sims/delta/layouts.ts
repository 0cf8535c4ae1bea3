import { finish, part, type Task } from '../core/task.ts';
import { columnsSql, namesSql } from '../sql/index.ts';
import { DeltaEngine } from './engine.ts';
import type { EngineError, FactOf } from './facts.ts';
import { columnsOf } from './log/schema.ts';
import type { DeltaRun } from './run.ts';
import type { DeltaScenario, DeltaStep } from './scenario.ts';
import { schemaOf } from './session.ts';
import { tableSql } from './sample.ts';

export type Layout = 'unordered' | 'partitioned' | 'z-order' | 'clustered';

export interface LayoutResult {
  layout: Layout;
  /** The setup lays the table out, and the one step is the query. */
  scenario: DeltaScenario;
  run: DeltaRun;
  scan?: FactOf<'scan'>;
  /** Why the layout or the query failed. */
  error?: EngineError;
}

interface Comparison {
  table: string;
  query: string;
  /** What to partition, Z-order and cluster by. */
  columns: string[];
  /** Partition by these instead. */
  partitionBy?: string[];
  /** How many files the other layouts aim at. */
  files?: number;
}

/** Lays out the rows that a table has at a step in four ways, and runs one query on each. Empty if there is no such table. */
export function* comparingLayouts(
  source: DeltaRun,
  step: number,
  { table: name, query, columns: keys, partitionBy = keys, files = 8 }: Comparison,
): Task<LayoutResult[]> {
  const contents = source.contents(step, name);
  if (!contents) return [];
  const { options, metadata, rows } = contents;
  const { engine, ansi, rowBytes = 1000 } = options;
  const table = tableSql(name);
  const columns = columnsSql(columnsOf(metadata));

  const cells = rows.map((row) =>
    row.map((cell) =>
      typeof cell === 'bigint' || (typeof cell === 'number' && !Number.isFinite(cell)) ? String(cell) : cell,
    ),
  );
  const mapping = metadata.configuration['delta.columnMapping.mode']
    ? " TBLPROPERTIES ('delta.columnMapping.mode' = 'name')"
    : '';
  const load = (clause: string, tasks: number): DeltaStep[] => [
    `CREATE SCHEMA IF NOT EXISTS ${tableSql(schemaOf(name) ?? 'default')}`,
    `SET spark.databricks.delta.optimize.maxFileSize = ${Math.max(1, Math.floor((rows.length * rowBytes) / files))}`,
    `CREATE TABLE ${table} (${columns}) USING DELTA${clause}${mapping}`,
    { write: { table, columns, rows: cells, mode: 'append', tasks } },
  ];
  const setups: Record<Layout, DeltaStep[]> = {
    unordered: load('', files),
    partitioned: load(` PARTITIONED BY ${namesSql(partitionBy)}`, 1),
    'z-order': [...load('', files), `OPTIMIZE ${table} ZORDER BY ${namesSql(keys)}`],
    clustered: [...load(` CLUSTER BY ${namesSql(keys)}`, files), `OPTIMIZE ${table}`],
  };
  const results: LayoutResult[] = [];
  for (const [layout, setup] of Object.entries(setups)) {
    const session = new DeltaEngine({ engine, ansi, rowBytes, setup });
    yield* part(session.settingUp(), results.length, 4);
    const outcome = session.apply(query).at(-1);
    const run = session.run();
    const error = run.facts(0).find((fact) => fact.kind === 'error') ?? outcome?.error;
    const scan = error ? undefined : outcome?.facts.find((fact) => fact.kind === 'scan');
    results.push({ layout: layout as Layout, scenario: session.scenario(), run, scan, error });
  }
  return results;
}

export const compareLayouts = (source: DeltaRun, step: number, comparison: Comparison): LayoutResult[] =>
  finish(comparingLayouts(source, step, comparison));
