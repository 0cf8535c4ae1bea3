import { ASSUMED, documented, learn, type Rule } from '../core/rules.ts';
import { RULES as CAPACITY } from '../capacity/index.ts';
import { RULES as DELTA } from '../delta/index.ts';
import { RULES as SCD } from '../scd/index.ts';
import { RULES as STREAMING } from '../streaming/index.ts';

const databricks = (title: string, path: string) =>
  documented(`Databricks: ${title}`, `https://docs.databricks.com/${path}`);

const conditions = learn(
  'Errors and conditional execution',
  'azure/data-factory/tutorial-pipeline-failure-error-handling',
);

/** docs/medallion.md words each rule. The last four belong to the other models. */
export const RULES = {
  shortcuts: learn('OneLake shortcuts', 'fabric/onelake/onelake-shortcuts'),
  paths: learn(
    'Load data into your lakehouse with a notebook',
    'fabric/data-engineering/lakehouse-notebook-load-data',
  ),
  inference: { evidence: 'recorded' },
  append: DELTA.write,
  copyInto: DELTA['copy-into'],
  autoLoader: databricks(
    'Schema inference and evolution in Auto Loader',
    'aws/en/ingestion/cloud-object-storage/auto-loader/schema',
  ),
  expectations: databricks('Manage data quality with pipeline expectations', 'aws/en/ldp/expectations'),
  triggers: learn('Run or schedule a pipeline', 'fabric/data-factory/pipeline-runs'),
  retries: learn('Activity overview', 'fabric/data-factory/activity-overview'),
  dependencies: conditions,
  runOutcome: conditions,
  cost: ASSUMED,

  throttling: CAPACITY.stages,
  compaction: DELTA.compaction,
  history: SCD.lookup,
  microBatches: STREAMING['spark.triggers'],
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;
