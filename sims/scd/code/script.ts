import { instantMs } from '../../core/time.ts';
import { loadTimeMs, lookbackOf, type Load, type MarkSettings, type Scenario } from '../scenario.ts';
import type { Side } from '../view/rows.ts';
import { DIALECTS, timeLiteral, type DialectName, type Statement } from './dialect.ts';
import { markSql, replaceSql } from './high-water-mark.ts';
import { extractSql, factsSql, inferSql, rekeySql } from './loader.ts';
import { textbookSql } from './rival.ts';
import { Writer } from './writer.ts';

/** Where the SQL cannot do what the simulated load does. docs/scd.md explains each. */
export type SqlGap =
  | 'out-of-order-cdc'
  | 'same-instant'
  | 'no-transaction'
  | 'trailing-spaces'
  | 'rows-not-included'
  | 'update-all';

/** A setting that makes the SQL wrong for some input. */
export type SqlTrap =
  | 'textbook'
  | 'current-lookup'
  | 'strict-filter'
  | 'strict-update'
  | 'no-lookback'
  | 'no-dedupe'
  | 'delete-by-batch'
  | 'deletes-unseen'
  | 'text-mark'
  | 'update-all';

export interface Script {
  statements: Statement[];
  gaps: SqlGap[];
  traps: SqlTrap[];
}

const thoseTrue = <Name extends string>(tests: Partial<Record<Name, unknown>>) =>
  (Object.keys(tests) as Name[]).filter((name) => tests[name]);

const markTraps = (mark: MarkSettings) =>
  thoseTrue<SqlTrap>({
    'strict-filter': mark.filter === '>',
    'strict-update': mark.update === '>',
    'no-lookback': lookbackOf(mark) === 0,
    'no-dedupe': !mark.dedupe,
    'delete-by-batch': mark.softDelete === 'not-in-batch',
    'deletes-unseen': mark.softDelete === 'none',
    'text-mark': mark.type === 'text',
    'update-all': mark.updateAll && mark.softDelete !== 'none',
  });

function loaderSql(sql: Writer, load: Load, onSpark: boolean): Statement[] {
  const mark = sql.settings.highWaterMark!;
  switch (load.kind) {
    case 'full':
    case 'incremental':
      return extractSql(sql, timeLiteral(sql.dialect, instantMs(load.at)), load.kind === 'full');
    case 'facts':
      return factsSql(sql, load);
    case 'placeholders':
      return [inferSql(sql, sql.staging)];
    case 'rekey':
      return [rekeySql(sql)];
    case 'source':
      return markSql(sql, mark, onSpark);
    case 'replace':
      return replaceSql(sql, mark, load, onSpark);
    case 'cdc':
      return [];
  }
}

/** The tables that the loads expect, and the Unknown member. */
export const setupSql = (scenario: Scenario, dialect: DialectName): Statement[] =>
  new Writer(scenario, DIALECTS[dialect]).setup();

/** The SQL of one of a scenario's loads. Highlight the statements whose phase is the frame's. */
export function loadSql(
  scenario: Scenario,
  index: number,
  dialect: DialectName,
  side: Side = 'loader',
): Script {
  const load = scenario.loads[index];
  const rival = side === 'rival' ? scenario.rival : undefined;
  if (!load || (side === 'rival' && !rival)) return { statements: [], gaps: [], traps: [] };
  if (load.kind === 'cdc') return { statements: [], gaps: ['out-of-order-cdc'], traps: [] };

  const sql = new Writer(scenario, DIALECTS[dialect]);
  const onSpark = dialect === 'spark';
  const stage = sql.stage(load);
  const unstaged = load.kind !== 'rekey' && stage.length === 0;
  if (rival) {
    const clockMs = scenario.loads
      .slice(0, index + 1)
      .reduce<number | undefined>((clock, each) => loadTimeMs(each, clock), undefined)!;
    const statements = [...stage, ...textbookSql(sql, rival, load, timeLiteral(sql.dialect, clockMs))];
    return { statements, gaps: unstaged ? ['rows-not-included'] : [], traps: ['textbook'] };
  }

  const body = loaderSql(sql, load, onSpark);
  const isExtract = load.kind === 'full' || load.kind === 'incremental';
  const traps =
    load.kind === 'source'
      ? markTraps(scenario.highWaterMark!)
      : thoseTrue<SqlTrap>({ 'current-lookup': load.kind === 'facts' && load.lookup === 'current' });
  const begin: Statement = { phase: 'begin', sql: 'BEGIN TRY\nBEGIN TRANSACTION;' };
  const commit: Statement = {
    phase: 'commit',
    sql: 'COMMIT TRANSACTION;\nEND TRY\nBEGIN CATCH\n  IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;\n  THROW;\nEND CATCH;',
  };
  return {
    statements: onSpark ? [...stage, ...body] : [...stage, begin, ...body, commit],
    gaps: thoseTrue<SqlGap>({
      'same-instant': isExtract,
      'no-transaction':
        onSpark && body.filter((statement) => /^(MERGE|INSERT)/.test(statement.sql)).length > 1,
      'trailing-spaces': !onSpark && isExtract,
      'rows-not-included': unstaged,
      'update-all': !onSpark && traps.includes('update-all'),
    }),
    traps,
  };
}
