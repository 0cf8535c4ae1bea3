import type { Metadata, Protocol } from './actions.ts';
import { columnsOf } from './schema.ts';

/** The reader and writer versions that first had each feature. Writer 7 lists features by name. */
const FEATURES = {
  appendOnly: [1, 2],
  invariants: [1, 2],
  checkConstraints: [1, 3],
  changeDataFeed: [1, 4],
  generatedColumns: [1, 4],
  columnMapping: [2, 5],
  deletionVectors: [3, 7],
  typeWidening: [3, 7],
  domainMetadata: [1, 7],
  clustering: [1, 7],
} as const;

export type Feature = keyof typeof FEATURES;
const ALL = Object.keys(FEATURES) as Feature[];

export const featuresOf = ({ minWriterVersion, writerFeatures }: Protocol): string[] =>
  writerFeatures ?? ALL.filter((feature) => FEATURES[feature][1] <= minWriterVersion);

function featuresUsed(metadata: Metadata): Feature[] {
  const { configuration } = metadata;
  const on = (property: string) => configuration[`delta.${property}`]?.toLowerCase() === 'true';
  const uses: Partial<Record<Feature, boolean>> = {
    checkConstraints: Object.keys(configuration).some((key) => key.startsWith('delta.constraints.')),
    changeDataFeed: on('enableChangeDataFeed'),
    generatedColumns: columnsOf(metadata).some((column) => column.generated),
    columnMapping: (configuration['delta.columnMapping.mode'] ?? 'none') !== 'none',
    deletionVectors: on('enableDeletionVectors'),
    typeWidening: on('enableTypeWidening'),
  };
  return ALL.filter((feature) => uses[feature]);
}

export const PLAIN_PROTOCOL: Protocol = { minReaderVersion: 1, minWriterVersion: 2 };

/** The lowest protocol that has all of `current`'s features and those that the table now needs. It never falls. */
export function protocolFor(
  metadata: Metadata,
  current: Protocol,
  extra: Feature[],
  prefersNames: boolean,
): Protocol {
  const had = featuresOf(current) as Feature[];
  const all = [...new Set([...had, ...featuresUsed(metadata), ...extra])];
  if (all.length === had.length) return current;
  // A real table may have features that are not simulated.
  const since = (feature: Feature) =>
    FEATURES[feature] ?? [current.readerFeatures?.includes(feature) ? 3 : 1, 7];
  const highest = (side: 0 | 1) => Math.max(...all.map((feature) => since(feature)[side]));
  const numbered = { minReaderVersion: highest(0), minWriterVersion: highest(1) };
  // Delta 4.1 keeps a plain number only where it brings no feature that was not asked for.
  if (
    highest(1) < 7 &&
    !current.writerFeatures &&
    (!prefersNames || featuresOf(numbered).length === all.length)
  )
    return numbered;
  const readerFeatures = highest(0) === 3 ? all.filter((feature) => since(feature)[0] > 1) : undefined;
  return { ...numbered, minWriterVersion: 7, ...(readerFeatures && { readerFeatures }), writerFeatures: all };
}
