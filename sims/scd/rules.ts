import type { Rule } from '../core/run.ts';

const FABRIC = 'https://learn.microsoft.com/fabric';
const loadTables = {
  title: 'Dimensional modeling in Fabric Warehouse: load tables',
  url: `${FABRIC}/data-warehouse/dimensional-modeling-load-tables`,
};
const dimensionTables = {
  title: 'Dimensional modeling in Fabric Warehouse: dimension tables',
  url: `${FABRIC}/data-warehouse/dimensional-modeling-dimension-tables`,
};
const autoCdc = { title: 'Databricks: the AUTO CDC APIs', url: 'https://docs.databricks.com/aws/en/ldp/cdc' };
const dbt = {
  title: 'dbt: snapshots',
  url: 'https://docs.getdbt.com/docs/build/snapshots',
  edition: 'dbt-core 1.11.7',
};
const kimball = {
  title: 'Kimball Group: late arriving dimensions',
  url: 'https://www.kimballgroup.com/data-warehouse-business-intelligence-resources/kimball-techniques/dimensional-modeling-techniques/late-arriving-dimension/',
};
const merge = {
  title: 'Delta Lake: deletes, updates and merges',
  url: 'https://docs.delta.io/latest/delta-update.html',
  edition: 'Delta 4.1.0',
};
const overwrite = {
  title: 'Delta Lake: batch reads and writes',
  url: 'https://docs.delta.io/latest/delta-batch.html',
  edition: 'delta-rs 1.5.0',
};

/** Every fact names one of these. An assumed rule's source is the nearest thing that a vendor says. */
export const RULES = {
  intervals: { evidence: 'documented', source: loadTables },
  'change-test': { evidence: 'recorded', source: dbt },
  'first-version': { evidence: 'documented', source: dimensionTables },
  'surrogate-keys': { evidence: 'documented', source: dimensionTables },
  'unknown-member': { evidence: 'documented', source: dimensionTables },
  'column-types': { evidence: 'documented', source: dimensionTables },
  'full-extract': { evidence: 'recorded', source: dbt },
  'incremental-batch': { evidence: 'recorded', source: dbt },
  'cdc-order': { evidence: 'documented', source: autoCdc },
  'remember-the-invisible': { evidence: 'documented', source: autoCdc },
  'whole-or-nothing': { evidence: 'assumed', source: autoCdc },
  'same-instant': { evidence: 'assumed', source: autoCdc },
  'soft-delete': { evidence: 'documented', source: loadTables },
  resurrection: { evidence: 'recorded', source: dbt },
  lookup: { evidence: 'documented', source: loadTables },
  'inferred-member': { evidence: 'documented', source: loadTables },
  'late-change': { evidence: 'documented', source: kimball },
  'fact-once': { evidence: 'assumed', source: loadTables },
  textbook: {
    evidence: 'recorded',
    source: { ...loadTables, edition: 'DuckDB 1.5.1' },
  },
  'high-water-mark': { evidence: 'recorded', source: merge },
  'replace-where': { evidence: 'recorded', source: overwrite },
} as const satisfies Record<string, Required<Rule>>;

export type RuleName = keyof typeof RULES;

/** Why a staged row did what it did: its visible effect, and the rule behind it. The most telling come first. */
export const OUTCOMES = {
  refused: ['rejected', 'whole-or-nothing'],
  split: ['versioned', 'late-change'],
  replaced: ['overwritten', 'same-instant'],
  resurrected: ['versioned', 'resurrection'],
  'filled-in': ['overwritten', 'inferred-member'],
  versioned: ['versioned', 'change-test'],
  deleted: ['deleted', 'soft-delete'],
  overwritten: ['overwritten', 'column-types'],
  'original-kept': ['ignored', 'column-types'],
  outdated: ['ignored', 'cdc-order'],
  'nothing-to-delete': ['ignored', 'remember-the-invisible'],
  'delete-ignored': ['ignored', 'soft-delete'],
  inferred: ['inserted', 'inferred-member'],
  'joined-unknown': ['inserted', 'unknown-member'],
  joined: ['inserted', 'lookup'],
  'already-loaded': ['ignored', 'fact-once'],
  'not-newer': ['ignored', 'high-water-mark'],
  updated: ['overwritten', 'high-water-mark'],
  merged: ['inserted', 'high-water-mark'],
  'null-mark': ['ignored', 'high-water-mark'],
  'below-mark': ['ignored', 'high-water-mark'],
  deduplicated: ['ignored', 'high-water-mark'],
  rewritten: ['inserted', 'replace-where'],
  inserted: ['inserted', 'first-version'],
  duplicate: ['ignored', 'whole-or-nothing'],
  replayed: ['ignored', 'same-instant'],
  'already-known': ['ignored', 'inferred-member'],
  unchanged: ['ignored', 'change-test'],
  'not-applied': ['rejected', 'whole-or-nothing'],
} as const satisfies Record<string, [string, RuleName]>;

export type Outcome = keyof typeof OUTCOMES;
export type Effect = (typeof OUTCOMES)[Outcome][0];
export const OUTCOME_NAMES = Object.keys(OUTCOMES) as Outcome[];
