import { assumed, documented, learn, recorded, type Rule } from '../core/rules.ts';

const loadTables = learn(
  'Dimensional modeling in Fabric Warehouse: load tables',
  'fabric/data-warehouse/dimensional-modeling-load-tables',
);
const dimensionTables = learn(
  'Dimensional modeling in Fabric Warehouse: dimension tables',
  'fabric/data-warehouse/dimensional-modeling-dimension-tables',
);
const autoCdc = documented('Databricks: the AUTO CDC APIs', 'https://docs.databricks.com/aws/en/ldp/cdc');
const dbt = recorded(
  documented('dbt: snapshots', 'https://docs.getdbt.com/docs/build/snapshots', 'dbt-core 1.11.7'),
);
const kimball = documented(
  'Kimball Group: late arriving dimensions',
  'https://www.kimballgroup.com/data-warehouse-business-intelligence-resources/kimball-techniques/dimensional-modeling-techniques/late-arriving-dimension/',
);
const merge = recorded(
  documented('Delta Lake: deletes, updates and merges', 'https://docs.delta.io/delta-update/', 'Delta 4.1.0'),
);
const overwrite = recorded(
  documented('Delta Lake: batch reads and writes', 'https://docs.delta.io/delta-batch/', 'delta-rs 1.5.0'),
);

/** Every fact names one of these. An assumed rule's source is the nearest thing that a vendor says. */
export const RULES = {
  intervals: loadTables,
  'change-test': dbt,
  'first-version': dimensionTables,
  'surrogate-keys': dimensionTables,
  'unknown-member': dimensionTables,
  'column-types': dimensionTables,
  'full-extract': dbt,
  'incremental-batch': dbt,
  'cdc-order': autoCdc,
  'remember-the-invisible': autoCdc,
  'whole-or-nothing': assumed(autoCdc),
  'same-instant': assumed(autoCdc),
  'soft-delete': loadTables,
  resurrection: dbt,
  lookup: loadTables,
  'inferred-member': loadTables,
  'late-change': kimball,
  'fact-once': assumed(loadTables),
  textbook: {
    evidence: 'recorded',
    source: { ...loadTables.source!, edition: 'DuckDB 1.5.1' },
  },
  'high-water-mark': merge,
  'replace-where': overwrite,
} satisfies Record<string, Rule>;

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
