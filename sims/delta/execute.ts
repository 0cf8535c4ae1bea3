import {
  plainColumns,
  fail,
  foreignText,
  LimitExceeded,
  parseStatement,
  planQuery,
  SqlError,
  Unsupported,
  type Statement,
} from '../sql/index.ts';
import { alterTable } from './commands/alter.ts';
import { changeCatalog, set, show } from './commands/catalog.ts';
import { copyInto } from './commands/copy-into.ts';
import { createTable } from './commands/create.ts';
import { describe, resultSet } from './commands/describe.ts';
import { updateOrDelete } from './commands/edit.ts';
import { insert } from './commands/insert.ts';
import { merge } from './commands/merge.ts';
import { optimize } from './commands/optimize.ts';
import { restore } from './commands/restore.ts';
import { vacuum } from './commands/vacuum.ts';
import type { EngineError } from './facts.ts';
import type { TypedWrite } from './scenario.ts';
import type { Execution, ResultSet } from './session.ts';
import { Transaction } from './transaction.ts';

const TRANSACTIONS: Statement['kind'][] = [
  'create-table',
  'insert',
  'update',
  'delete',
  'merge',
  'alter',
  'optimize',
  'reorg',
  'restore',
];

/** The files that a statement would read. Nothing is opened, and nothing commits. */
function explain(execution: Execution, statement: Statement, sql: string): ResultSet {
  if (statement.kind !== 'query' && !TRANSACTIONS.includes(statement.kind))
    throw new Unsupported(`EXPLAIN ${statement.kind.toUpperCase()}`);
  execution.planning = true;
  prepare(execution, statement, sql);
  const scans = execution.facts.filter((fact) => fact.kind === 'scan');
  return resultSet(
    'table STRING, version BIGINT, files BIGINT, pruned BIGINT, skipped BIGINT, read BIGINT, bytesRead BIGINT',
    scans.map(({ table, version, total, pruned, skipped, read, bytesRead }) => [
      table,
      version,
      total,
      pruned,
      skipped,
      read,
      bytesRead,
    ]),
  );
}

/** Does all of a statement's work except a final commit. */
function prepare(
  execution: Execution,
  statement: Statement,
  sql: string,
): Transaction | ResultSet | undefined {
  switch (statement.kind) {
    case 'query': {
      const { fields, rows } = planQuery(statement.query, execution.sql);
      return { columns: plainColumns(fields), rows: rows([]) };
    }
    case 'explain':
      return explain(execution, statement.statement, sql);
    case 'create-table':
      return createTable(execution, statement);
    case 'insert':
      return insert(execution, statement, sql);
    case 'update':
    case 'delete':
      return updateOrDelete(execution, statement);
    case 'merge':
      return merge(execution, statement);
    case 'alter':
      return alterTable(execution, statement);
    case 'optimize':
    case 'reorg':
      return optimize(execution, statement);
    case 'restore':
      return restore(execution, statement);
    case 'vacuum':
      return vacuum(execution, statement);
    case 'copy-into':
      return copyInto(execution, statement);
    case 'describe':
      return describe(execution, statement);
    case 'show':
      return show(execution, statement);
    case 'set':
    case 'reset':
      return set(execution, statement);
    case 'truncate': {
      const { name } = execution.table(statement.table);
      execution.differs('truncate');
      return fail(null, `Table does not support truncates: ${name}.`);
    }
    case 'tuning':
      if (statement.table) execution.open(statement.table);
      return void execution.note({ kind: 'no-effect', command: statement.command });
    default:
      return void execution.note({ kind: 'catalog', ...changeCatalog(execution, statement) });
  }
}

/** A write that names an application and a version is skipped if the log has seen that version, or a later one. */
export function once(transaction: Transaction | undefined, txn: TypedWrite['txn']): Transaction | undefined {
  if (!transaction || !txn) return transaction;
  const { execution, table } = transaction;
  const loggedVersion = table.head.transactions.get(txn.appId)?.version ?? -1;
  if (loggedVersion >= txn.version)
    return void execution.note({ kind: 'write-skipped', table: table.name, ...txn, loggedVersion });
  transaction.actions.push({ txn: { ...txn, lastUpdated: execution.session.nowMs } });
  return transaction;
}

const KEPT = { statements: 500, characters: 2000 };
const trees = new Map<string, ReturnType<typeof parseStatement>>();

/** An edit or an undo runs much the same statements again, and nothing changes a tree, so short ones are kept. */
function parsed(sql: string) {
  const tree = trees.get(sql) ?? parseStatement(sql);
  if (trees.size === KEPT.statements) trees.clear();
  if (sql.length <= KEPT.characters) trees.set(sql, tree);
  return tree;
}

/** Parses and prepares a statement. `racing` allows only those that end in one commit. */
export function prepareSql(
  execution: Execution,
  sql: string,
  racing = false,
): Transaction | ResultSet | undefined {
  execution.sql.meter.spend(sql.length / 2);
  const { statement, extensions } = parsed(sql);
  if (racing && !TRANSACTIONS.includes(statement.kind))
    throw new Unsupported(`race: ${/\w+/.exec(sql)?.[0].toUpperCase()}`);
  for (const extension of extensions) execution.note({ kind: 'vendor', ...extension });
  const prepared = prepare(execution, statement, sql);
  if (!(prepared instanceof Transaction) || !/^(insert|update|delete|merge)$/.test(statement.kind))
    return prepared;
  const { settings } = execution.session;
  const [appId, version] = [settings.text('txnAppId'), settings.text('txnVersion')];
  return once(prepared, appId && version ? { appId, version: Number(version) } : undefined);
}

/** `error` is what the real engine would raise. The other refusals are the playground's own. */
export type Status = 'ok' | 'error' | 'unsupported' | 'other-dialect' | 'limit';

const MAYBE_FOREIGN = /^(PARSE_SYNTAX_ERROR|UNRESOLVED_ROUTINE|UNSUPPORTED_DATATYPE|WRONG_NUM_ARGS)$/;

/** Turns a refusal into a fact. Anything else that was thrown is a fault of ours, and goes on. */
export function refusal(
  execution: Execution,
  thrown: unknown,
  sql: string,
): { status: Status; error: EngineError } {
  if (!(thrown instanceof SqlError)) throw thrown;
  const { from, to } = thrown.position ?? { from: 0, to: sql.length };
  const position = { from, to };
  const error = { errorClass: thrown.errorClass, message: thrown.message.slice(0, 1000), position };
  if (thrown instanceof LimitExceeded) {
    execution.note({ kind: 'limit', limit: thrown.limit, maximum: thrown.maximum });
    return { status: 'limit', error };
  }
  const foreign =
    (thrown instanceof Unsupported || MAYBE_FOREIGN.test(thrown.errorClass ?? '')) && foreignText(sql);
  if (foreign) execution.note({ kind: 'other-dialect', ...foreign });
  else if (thrown instanceof Unsupported) execution.note({ kind: 'unsupported', feature: thrown.feature });
  else execution.note({ kind: 'error', ...error });
  return {
    status: foreign ? 'other-dialect' : thrown instanceof Unsupported ? 'unsupported' : 'error',
    error,
  };
}
