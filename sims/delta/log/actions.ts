// The actions of the Delta protocol, under its own names. Real logs may hold more fields and actions, and
// may write null for what is absent.

export interface DeletionVector {
  storageType: 'u' | 'i' | 'p';
  pathOrInlineDv: string;
  offset?: number | null;
  sizeInBytes: number;
  cardinality: number;
}

export type PartitionValues = Record<string, string | null>;

export interface AddFile {
  /** A URI: `storagePath` gives the name on disk. */
  path: string;
  partitionValues: PartitionValues;
  size: number;
  modificationTime: number;
  dataChange: boolean;
  stats?: string | null;
  tags?: Record<string, string> | null;
  deletionVector?: DeletionVector | null;
  clusteringProvider?: string | null;
}

export interface RemoveFile {
  path: string;
  deletionTimestamp?: number | null;
  dataChange: boolean;
  extendedFileMetadata?: boolean;
  partitionValues?: PartitionValues;
  size?: number;
  deletionVector?: DeletionVector | null;
}

export interface Protocol {
  minReaderVersion: number;
  minWriterVersion: number;
  readerFeatures?: string[];
  writerFeatures?: string[];
}

export interface Metadata {
  id: string;
  description?: string;
  format: { provider: string; options: Record<string, string> };
  schemaString: string;
  partitionColumns: string[];
  configuration: Record<string, string>;
  createdTime?: number;
}

export interface CommitInfo {
  timestamp: number;
  operation: string;
  operationParameters: Record<string, string>;
  readVersion?: number;
  isolationLevel?: string;
  isBlindAppend?: boolean;
  operationMetrics?: Record<string, string>;
  userMetadata?: string;
  engineInfo?: string;
}

/** One line of a commit. It has exactly one of these fields. */
export interface Action {
  commitInfo?: CommitInfo;
  protocol?: Protocol;
  metaData?: Metadata;
  add?: AddFile;
  remove?: RemoveFile;
  txn?: { appId: string; version: number; lastUpdated?: number };
  cdc?: Pick<AddFile, 'path' | 'partitionValues' | 'size' | 'dataChange'>;
  domainMetadata?: { domain: string; configuration: string; removed: boolean };
}

export interface Commit {
  version: number;
  timeMs: number;
  actions: readonly Action[];
}

export const logFileName = (version: number, ending: 'json' | 'checkpoint.parquet') =>
  `${String(version).padStart(20, '0')}.${ending}`;

/** Decoded once; a stray "%", which some writers leave, stays as it is. */
export function storagePath(uri: string): string {
  if (!uri.includes('%')) return uri;
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

export const vectorId = ({ storageType, pathOrInlineDv, offset }: DeletionVector) =>
  `${storageType}${pathOrInlineDv}${typeof offset === 'number' ? `@${offset}` : ''}`;

/** The same data file with another deletion vector is another logical file. */
export const fileKey = ({ path, deletionVector }: AddFile | RemoveFile) =>
  deletionVector ? `${storagePath(path)}\0${vectorId(deletionVector)}` : storagePath(path);

export function totalBytes(files: Iterable<{ size?: number }>): number {
  let bytes = 0;
  for (const { size = 0 } of files) bytes += size;
  return bytes;
}

const Z85 = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#';

export const uuidToZ85 = (uuid: string) =>
  uuid
    .replaceAll('-', '')
    .replace(/.{8}/g, (hex) =>
      [4, 3, 2, 1, 0].map((place) => Z85[Math.floor(parseInt(hex, 16) / 85 ** place) % 85]).join(''),
    );

/** Five letters stand for four bytes. */
export const z85Words = (text: string): number[] =>
  (text.match(/.{5}/g) ?? []).map((group) =>
    [...group].reduce((sum, letter) => sum * 85 + Z85.indexOf(letter), 0),
  );

/** The file in the table's folder that holds a vector, unless it is inline or elsewhere. */
export function vectorPath(vector: DeletionVector | null | undefined): string | undefined {
  if (vector?.storageType !== 'u') return undefined;
  const folder = vector.pathOrInlineDv.slice(0, -20);
  const uuid = z85Words(vector.pathOrInlineDv.slice(-20))
    .map((word) => word.toString(16).padStart(8, '0'))
    .join('')
    .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  return `${folder && `${folder}/`}deletion_vector_${uuid}.bin`;
}

/** The files on disk that a reader of this logical file opens. */
export function pathsOf({ path, deletionVector }: AddFile | RemoveFile): string[] {
  const vector = vectorPath(deletionVector);
  return vector ? [storagePath(path), vector] : [storagePath(path)];
}
