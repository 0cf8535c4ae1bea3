import type { Evidence, Rule } from '../core/run.ts';

const DELTA = 'https://github.com/delta-io/delta/blob/v4.1.0';
const FABRIC = 'https://github.com/MicrosoftDocs/fabric-docs/blob/main/docs';

const protocol = (evidence: Evidence, section: string): Rule => ({
  evidence,
  source: {
    title: 'Delta transaction log protocol',
    url: `${DELTA}/PROTOCOL.md#${section}`,
    edition: 'Delta 4.1.0',
  },
});
const code = (evidence: Evidence, file: string): Rule => ({
  evidence,
  source: {
    title: `Delta Lake: ${file.split('/').at(-1)}`,
    url: `${DELTA}/spark/src/main/scala/org/apache/spark/sql/delta/${file}.scala`,
    edition: 'Delta 4.1.0',
  },
});
const fabric = (title: string, page: string): Rule => ({
  evidence: 'documented',
  source: { title: `Microsoft Fabric: ${title}`, url: `${FABRIC}/${page}.md` },
});

/** Every fact names one of these. "Recorded" means seen on open-source Delta Spark 4.1.0 or Spark 4.1.2. */
export const RULES = {
  log: protocol('documented', 'delta-log-entries'),
  protocol: protocol('documented', 'protocol-evolution'),
  checkpoint: protocol('documented', 'checkpoints'),
  'log-retention': code('documented', 'MetadataCleanup'),
  'time-travel': code('recorded', 'DeltaHistoryManager'),
  'no-empty-commit': code('recorded', 'OptimisticTransaction'),
  write: code('recorded', 'commands/WriteIntoDelta'),
  'copy-on-write': code('recorded', 'commands/DeleteCommand'),
  'deletion-vectors': protocol('recorded', 'deletion-vectors'),
  idempotence: protocol('recorded', 'transaction-identifiers'),
  merge: code('recorded', 'commands/MergeIntoCommand'),
  schema: code('recorded', 'commands/alterDeltaTableCommands'),
  'schema-evolution': code('documented', 'schema/ImplicitMetadataOperation'),
  constraints: protocol('recorded', 'check-constraints'),
  compaction: code('documented', 'commands/OptimizeTableCommand'),
  clustering: code('documented', 'commands/OptimizeTableStrategy'),
  vacuum: code('documented', 'commands/VacuumCommand'),
  'vacuum-retain': code('recorded', 'commands/VacuumCommand'),
  restore: code('recorded', 'commands/RestoreTableCommand'),
  'change-feed': protocol('recorded', 'add-cdc-file'),
  skipping: code('documented', 'stats/DataSkippingReader'),
  conflicts: code('recorded', 'ConflictChecker'),
  'v-order': fabric('V-Order', 'data-engineering/delta-optimization-and-v-order'),
  'optimize-write': fabric('resource profiles', 'data-engineering/configure-resource-profile-configurations'),
  'auto-compaction': fabric('table compaction', 'data-engineering/table-compaction'),
  'fabric-defaults': fabric('deletion vectors', 'data-engineering/delta-lake-deletion-vectors'),
  'direct-lake': fabric('Direct Lake', 'fundamentals/direct-lake-overview'),
  'copy-into': {
    evidence: 'documented',
    source: {
      title: 'Databricks: COPY INTO',
      url: 'https://docs.databricks.com/sql/language-manual/delta-copy-into.html',
    },
  },
  sql: {
    evidence: 'recorded',
    source: {
      title: 'Spark SQL reference',
      url: 'https://spark.apache.org/docs/latest/sql-ref.html',
      edition: 'Spark 4.1',
    },
  },
  /** A choice of the playground's own, such as a limit. */
  playground: { evidence: 'assumed' },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;
