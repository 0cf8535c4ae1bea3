import { DAY_MS, spanMs } from '../core/time.ts';
import { fail, Unsupported, type Extension } from '../sql/index.ts';
import type { Metadata } from './log/actions.ts';

export const MIB = 2 ** 20;
export const GIB = 2 ** 30;

/** "interval 7 days", "2 weeks" or "0 hours". NaN for anything else: Delta allows no months or years. */
const durationMs = (text: string) =>
  spanMs(
    text
      .replace(/^\s*interval/i, '')
      .replace(/(\d+) *weeks?/i, (_, weeks: string) => `${Number(weeks) * 7}d`),
  );

/** "134217728", "128m" or "1gb". */
export function sizeBytes(text: string | undefined): number | undefined {
  const [, amount, unit = ''] = /^(\d+) ?([kmgt])?b?$/i.exec(text ?? '') ?? [];
  return Number(amount) * 1024 ** (unit ? 'kmgt'.indexOf(unit.toLowerCase()) + 1 : 0) || undefined;
}

export const isBoolean = (text: string) => /^(true|false)$/i.test(text);
export const isTrue = (text: string | undefined) => text?.toLowerCase() === 'true';
const isDuration = (text: string) => durationMs(text) >= 0;
const isWhole = (text: string) => /^-?\d+$/.test(text);
const anything = () => true;

/** The `delta.` properties: a test of the value, whether it changes anything here, and whose it is. */
const PROPERTIES: Record<
  string,
  { valid: (text: string) => boolean; inert?: true; vendor?: Extension['vendor'] }
> = {
  appendOnly: { valid: isBoolean },
  enableChangeDataFeed: { valid: isBoolean },
  enableDeletionVectors: { valid: isBoolean },
  enableTypeWidening: { valid: isBoolean },
  enableExpiredLogCleanup: { valid: isBoolean },
  logRetentionDuration: { valid: isDuration },
  deletedFileRetentionDuration: { valid: isDuration },
  checkpointInterval: { valid: (text) => isWhole(text) && Number(text) > 0 },
  dataSkippingNumIndexedCols: { valid: isWhole },
  dataSkippingStatsColumns: { valid: anything },
  'columnMapping.mode': { valid: (text) => /^(none|name|id)$/.test(text) },
  isolationLevel: { valid: (text) => /^serializable$/i.test(text) },
  'autoOptimize.optimizeWrite': { valid: isBoolean },
  'autoOptimize.autoCompact': { valid: isBoolean },
  'parquet.vorder.enabled': { valid: isBoolean, vendor: 'fabric' },
  'parquet.vorder.default': { valid: isBoolean, vendor: 'fabric' },
  targetFileSize: { valid: (text) => Boolean(sizeBytes(text)), vendor: 'databricks' },
  'targetFileSize.adaptive.enabled': { valid: isBoolean, vendor: 'fabric', inert: true },
  tuneFileSizesForRewrites: { valid: isBoolean, vendor: 'databricks', inert: true },
  minReaderVersion: { valid: isWhole, inert: true },
  minWriterVersion: { valid: isWhole, inert: true },
  setTransactionRetentionDuration: { valid: isDuration, inert: true },
  randomizeFilePrefixes: { valid: isBoolean, inert: true },
  'checkpoint.writeStatsAsJson': { valid: isBoolean, inert: true },
  'checkpoint.writeStatsAsStruct': { valid: isBoolean, inert: true },
};

const SPELLINGS = new Map(Object.keys(PROPERTIES).map((name) => [`delta.${name}`.toLowerCase(), name]));
const NOT_SIMULATED =
  /^delta\.(feature\.|universalFormat|enable(Iceberg|RowTracking|InCommitTimestamps)|checkpointPolicy|compatibility)/i;

export const propertyName = (key: string) =>
  SPELLINGS.has(key.toLowerCase()) ? `delta.${SPELLINGS.get(key.toLowerCase())}` : key;

/** Refuses a bad `delta.` property as Delta does, and says what is known of a good one. */
export function checkProperty(key: string, value: string): { inert?: true; vendor?: Extension['vendor'] } {
  if (!/^delta\./i.test(key)) return {};
  if (NOT_SIMULATED.test(key)) throw new Unsupported(key);
  if (/^delta\.constraints\./i.test(key))
    fail('DELTA_CANNOT_MODIFY_TABLE_PROPERTY', 'Use ALTER TABLE ADD CONSTRAINT to add constraints.');
  const property =
    PROPERTIES[
      SPELLINGS.get(key.toLowerCase()) ??
        fail('DELTA_UNKNOWN_CONFIGURATION', `Unknown configuration was specified: ${key}`)
    ]!;
  return property.valid(value)
    ? property
    : fail(null, `requirement failed: '${value}' is not a valid value for ${key}.`);
}

export const property = (metadata: Metadata, name: string): string | undefined =>
  metadata.configuration[`delta.${name}`];
export const enabled = (metadata: Metadata, name: string) => isTrue(property(metadata, name));

const duration = (name: string, days: number) => (metadata: Metadata) => {
  const ms = durationMs(property(metadata, name) ?? '');
  return ms >= 0 ? ms : days * DAY_MS;
};
export const fileRetentionMs = duration('deletedFileRetentionDuration', 7);
export const logRetentionMs = duration('logRetentionDuration', 30);
