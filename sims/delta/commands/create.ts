import { written } from './insert.ts';
import { column, fail, planQuery, quoted, uuid, type Relation, type StatementOf } from '../../sql/index.ts';
import { enforce, rowMaker } from '../constraints.ts';
import type { Metadata } from '../log/actions.ts';
import { CLUSTERING_DOMAIN } from '../log/schema.ts';
import { scan } from '../reading.ts';
import { schemaOf, type Execution } from '../session.ts';
import { Table } from '../table.ts';
import { Transaction } from '../transaction.ts';
import { clusterBy, nullable, withColumns, withPartitions, withProperties } from './define.ts';

export const alreadyExists = (name: StatementOf<'create-table'>['table']) =>
  fail(
    'TABLE_OR_VIEW_ALREADY_EXISTS',
    `Cannot create table or view ${quoted(name.parts)} because it already exists.`,
    name,
  );

function emptyMetadata(
  { execution, table }: Transaction,
  { properties, comment }: StatementOf<'create-table'>,
): Metadata {
  const { random, nowMs, settings, options, engine } = execution.session;
  const given = [...settings.tableDefaults(), ...properties];
  const vectors = 'delta.enableDeletionVectors';
  if (
    options.preset === 'fabric' &&
    engine === '4.1' &&
    !given.some(([key]) => key.toLowerCase() === vectors.toLowerCase())
  ) {
    given.push([vectors, 'true']);
    execution.note({ kind: 'preset-default', table: table.name, property: vectors, value: 'true' });
  }
  const { id = uuid(random), createdTime = nowMs } = table.head.metadata ?? {};
  const format = { provider: 'parquet', options: {} };
  return withProperties(
    execution,
    {
      id,
      description: comment,
      format,
      schemaString: '',
      partitionColumns: [],
      configuration: {},
      createdTime,
    },
    given,
  );
}

/** REPLACE is one more commit on the same log, so the old versions stay. `data` stands in for AS SELECT. */
export function createTable(
  execution: Execution,
  statement: StatementOf<'create-table'>,
  data?: Relation,
  tasks?: number,
): Transaction | undefined {
  const { session } = execution;
  const { table: name, ifExists, partitionBy, query } = statement;
  const key = session.keyOf(name);
  execution.requireSchema(schemaOf(key), name);
  const existing = statement.mustExist ? execution.table(name) : session.tables.get(key);
  if (existing && ifExists === 'ignore')
    return void execution.note({ kind: 'catalog', change: 'unchanged', what: 'table', name: key });
  if (session.views.has(key) || (existing && ifExists === 'fail')) alreadyExists(name);
  if (partitionBy.length && statement.clusterBy)
    fail(
      'SPECIFY_CLUSTER_BY_WITH_PARTITIONED_BY_IS_NOT_ALLOWED',
      'Cannot specify both CLUSTER BY and PARTITIONED BY.',
    );
  const source = data ?? (query && planQuery(query, execution.sql));
  const columns = source?.fields.map(nullable) ?? statement.columns;

  const verb = statement.mustExist ? 'REPLACE' : ifExists === 'replace' ? 'CREATE OR REPLACE' : 'CREATE';
  const transaction = new Transaction(
    execution,
    existing ?? new Table(key),
    `${verb} TABLE${source ? ' AS SELECT' : ''}`,
  );
  const metadata = withPartitions(
    withColumns(execution, emptyMetadata(transaction, statement), columns),
    partitionBy,
  );
  transaction.define(metadata, statement.clusterBy && ['domainMetadata', 'clustering']);
  const clustered = statement.clusterBy ?? (existing?.head.domains.has(CLUSTERING_DOMAIN) ? [] : undefined);
  const keys = clustered ? clusterBy(transaction, clustered) : [];
  transaction.parameters = {
    partitionBy: JSON.stringify(metadata.partitionColumns),
    clusterBy: JSON.stringify(keys),
    properties: JSON.stringify(metadata.configuration),
  };
  transaction.facts.push({
    kind: 'created',
    table: key,
    replaced: Boolean(existing),
  });
  if (source) {
    const rows = source.rows([]).map(
      rowMaker(
        transaction.columns,
        columns.map(({ type }, index) => column(index, type)),
        'insert',
        execution.sql,
      ),
    );
    enforce(execution, key, metadata, rows);
    written(
      transaction,
      rows.length,
      existing ? 'overwrite' : 'append',
      transaction.write(rows, tasks ?? session.options.tasks ?? 1).length,
      0,
    );
  }
  if (existing) for (const file of scan(execution, existing, []).files) transaction.remove(file);
  return transaction;
}
