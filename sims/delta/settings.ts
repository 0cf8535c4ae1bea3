import { fail, Unsupported, type Extension } from '../sql/index.ts';
import { isBoolean, isTrue, sizeBytes } from './properties.ts';

const DELTA = 'spark.databricks.delta';

/** The settings that change something here, under each of their keys. All others are accepted and inert. */
const KEYS = {
  ansi: ['spark.sql.ansi.enabled'],
  retentionCheck: [`${DELTA}.retentionDurationCheck.enabled`],
  autoMerge: [`${DELTA}.schema.autoMerge.enabled`],
  autoCompact: [`${DELTA}.autoCompact.enabled`],
  optimizeWrite: [`${DELTA}.optimizeWrite.enabled`, 'spark.microsoft.delta.optimizeWrite.enabled'],
  vOrder: ['spark.sql.parquet.vorder.default', 'spark.sql.parquet.vorder.enabled'],
  skipping: [`${DELTA}.stats.skipping`],
  binSize: [`${DELTA}.optimizeWrite.binSize`, 'spark.microsoft.delta.optimizeWrite.binSize'],
  minFileSize: [`${DELTA}.optimize.minFileSize`],
  maxFileSize: [`${DELTA}.optimize.maxFileSize`],
  compactMinFiles: [`${DELTA}.autoCompact.minNumFiles`],
  compactMaxFileSize: [`${DELTA}.autoCompact.maxFileSize`],
  maxRecordsPerFile: ['spark.sql.files.maxRecordsPerFile'],
  overwriteMode: ['spark.sql.sources.partitionOverwriteMode'],
  userMetadata: [`${DELTA}.commitInfo.userMetadata`],
  txnAppId: [`${DELTA}.write.txnAppId`],
  txnVersion: [`${DELTA}.write.txnVersion`],
};

type Setting = keyof typeof KEYS;
const SWITCHES: Setting[] = [
  'ansi',
  'retentionCheck',
  'autoMerge',
  'autoCompact',
  'optimizeWrite',
  'vOrder',
  'skipping',
];
const TEXTS: Setting[] = ['overwriteMode', 'userMetadata', 'txnAppId'];
const SETTING_OF = new Map(
  Object.entries(KEYS).flatMap(([name, keys]) => keys.map((key) => [key, name as Setting] as const)),
);
const PROPERTY_DEFAULT = `${DELTA}.properties.defaults.`;

export function vendorOfSetting(key: string): Extension['vendor'] | undefined {
  if (/^spark\.(microsoft|fabric|native|ms)\.|\.vorder\./.test(key)) return 'fabric';
  return /^spark\.databricks\.(?!delta\.)/.test(key) ? 'databricks' : undefined;
}

/** A session's configuration, as SET changes it. */
export class Settings {
  /** By key, as typed. */
  readonly values = new Map<string, string>();

  constructor(readonly defaults: Partial<Record<Setting, string>>) {}

  /** Says whether the setting has any effect here. */
  set(key: string, value: string): boolean {
    const name = SETTING_OF.get(key);
    if (key === 'spark.sql.session.timeZone' && !/^(Etc\/)?(UTC|GMT|Z)$/.test(value))
      throw new Unsupported(key);
    if (
      /^spark\.sql\.(caseSensitive|storeAssignmentPolicy|legacy\.)/.test(key) &&
      !/^(false|ansi|corrected)$/i.test(value)
    )
      throw new Unsupported(key);
    const valid =
      !name ||
      TEXTS.includes(name) ||
      (SWITCHES.includes(name) ? isBoolean(value) : value === '0' || sizeBytes(value));
    if (!valid) fail('INVALID_CONF_VALUE', `The value '${value}' in the config "${key}" is invalid.`);
    for (const twin of name ? KEYS[name] : []) this.values.delete(twin);
    this.values.set(key, value);
    return Boolean(name) || key.startsWith(PROPERTY_DEFAULT);
  }

  show(key: string): string | undefined {
    const name = SETTING_OF.get(key);
    return name ? this.text(name) : this.values.get(key);
  }

  /** What SET gave, leaving aside the default. */
  chosen(name: Setting): string | undefined {
    return this.values.size
      ? KEYS[name].map((key) => this.values.get(key)).find((value) => value !== undefined)
      : undefined;
  }

  text(name: Setting): string | undefined {
    return this.chosen(name) ?? this.defaults[name];
  }

  on(name: Setting): boolean {
    return isTrue(this.text(name));
  }

  amount(name: Setting): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : sizeBytes(text);
  }

  /** The properties that every new table gets. */
  tableDefaults(): [string, string][] {
    return [...this.values]
      .filter(([key]) => key.startsWith(PROPERTY_DEFAULT))
      .map(([key, value]) => [`delta.${key.slice(PROPERTY_DEFAULT.length)}`, value]);
  }
}
