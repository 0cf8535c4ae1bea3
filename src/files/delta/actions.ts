// Checks a real log's actions once, so that the model can rely on them. Fields that it does not use stay as they are.
import * as v from 'valibot';
import { shown } from '../../../sims/core/input-error.ts';
import type { Action, CommitInfo, Metadata, Protocol } from '../../../sims/delta/index.ts';
import type { Localized } from '../../figure/language.ts';
import { say } from '../say.ts';
import { LIMITS } from './limits.ts';

/** What is wrong with one action. The caller knows the file and the row. */
export class ActionFault extends Error {
  constructor(readonly text: Localized) {
    super(text.en);
  }
}

export const LAST_MS = Date.UTC(9000, 0, 1);

const READER_FEATURES = new Set([
  'columnMapping',
  'deletionVectors',
  'timestampNtz',
  'typeWidening',
  'typeWidening-preview',
  'v2Checkpoint',
  'vacuumProtocolCheck',
]);

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const time = v.pipe(v.number(), v.minValue(0), v.maxValue(LAST_MS));
const texts = v.optional(v.record(v.string(), v.nullable(v.string())));
const names = v.optional(v.array(v.string()));
const path = v.pipe(v.string(), v.nonEmpty());
const deletionVector = v.optional(
  v.object({
    storageType: v.picklist(['u', 'i', 'p']),
    pathOrInlineDv: v.pipe(v.string(), v.minLength(20)),
    offset: v.nullish(count),
    sizeInBytes: count,
    cardinality: count,
  }),
);
const file = { path, partitionValues: texts, dataChange: v.optional(v.boolean()), deletionVector };

const BODIES = {
  add: v.object({
    ...file,
    size: count,
    modificationTime: v.optional(time),
    stats: v.optional(v.string()),
    tags: texts,
  }),
  remove: v.object({ ...file, size: v.optional(count), deletionTimestamp: v.optional(time) }),
  cdc: v.object({ ...file, size: count }),
  protocol: v.object({
    minReaderVersion: count,
    minWriterVersion: count,
    readerFeatures: names,
    writerFeatures: names,
  }),
  metaData: v.object({
    id: v.string(),
    description: v.optional(v.string()),
    schemaString: v.string(),
    partitionColumns: names,
    configuration: texts,
    createdTime: v.optional(time),
  }),
  txn: v.object({ appId: v.string(), version: v.number() }),
  domainMetadata: v.object({ domain: v.string(), configuration: v.string(), removed: v.boolean() }),
  sidecar: v.object({ path }),
};

export type FieldType =
  | string
  | { type: 'struct'; fields: Field[] }
  | { type: 'array'; elementType: FieldType }
  | { type: 'map'; keyType: FieldType; valueType: FieldType };

export interface Field {
  name: string;
  type: FieldType;
  metadata?: { 'delta.columnMapping.physicalName'?: string };
}

const PRIMITIVE =
  /^(string|binary|void|boolean|byte|short|integer|long|float|double|date|timestamp(_ntz)?|decimal\(([1-9]|[12]\d|3[0-8]), ?([12]?\d|3[0-8])\))$/;
const note = v.optional(v.string());

function structAt(depth: number): v.GenericSchema {
  const type: v.GenericSchema = v.lazy((input) => typeAt(depth + 1, input));
  const metadata = v.object({
    comment: note,
    __CHAR_VARCHAR_TYPE_STRING: v.optional(v.pipe(v.string(), v.regex(/\d/))),
    'delta.generationExpression': note,
    'delta.columnMapping.physicalName': note,
    'delta.columnMapping.id': v.optional(count),
  });
  return v.object({
    fields: v.array(
      v.object({ name: v.string(), type, nullable: v.boolean(), metadata: v.optional(metadata) }),
    ),
  });
}

function typeAt(depth: number, input: unknown): v.GenericSchema {
  if (depth > LIMITS.nesting)
    throw new ActionFault(
      say(
        'the schema nests more than {n} deep, which is the limit.',
        'o esquema passa do limite de {n} níveis.',
        { n: LIMITS.nesting },
      ),
    );
  const inner: v.GenericSchema = v.lazy((part) => typeAt(depth + 1, part));
  const kind = (input as { type?: unknown } | null)?.type;
  if (kind === 'struct') return structAt(depth);
  if (kind === 'array') return v.object({ elementType: inner });
  return kind === 'map'
    ? v.object({ keyType: inner, valueType: inner })
    : v.pipe(v.string(), v.regex(PRIMITIVE));
}

const fault = (field: string, value: unknown) =>
  new ActionFault(
    value === undefined
      ? say('{field} is missing.', 'falta {field}.', { field })
      : say('{field} is {value}, which cannot be read.', '{field} é {value}, o que não pode ser lido.', {
          field,
          value: shown(value),
        }),
  );

function check(field: string, schema: v.GenericSchema, value: unknown): void {
  const issue = v.safeParse(schema, value, { abortEarly: true }).issues?.[0];
  if (issue) throw fault([field, v.getDotPath(issue) ?? []].flat().join('.'), issue.input);
}

function checkJson(field: string, schema: v.GenericSchema, json: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw fault(field, json);
  }
  check(field, schema, value);
  return value;
}

function checkProtocol({ minReaderVersion, readerFeatures = [] }: Protocol): void {
  const unknown = readerFeatures.filter((feature) => !READER_FEATURES.has(feature));
  if (minReaderVersion > 3) unknown.unshift(`minReaderVersion ${minReaderVersion}`);
  if (!unknown.length) return;
  throw new ActionFault(
    say(
      'the table needs a reader with {features}, which this one lacks. Reading it anyway could give wrong rows.',
      'a tabela exige um leitor com {features}, o que este não tem. Lê-la mesmo assim poderia dar linhas erradas.',
      { features: unknown.join(', ').slice(0, 200) },
    ),
  );
}

function checkMetadata(metadata: Metadata): void {
  metadata.configuration = withoutNulls(metadata.configuration ?? {});
  const { fields } = checkJson('metaData.schemaString', structAt(0), metadata.schemaString) as {
    fields: Field[];
  };
  for (const name of (metadata.partitionColumns ??= [])) {
    if (!fields.some((field) => field.name.toLowerCase() === name.toLowerCase()))
      throw fault('metaData.partitionColumns', name);
  }
}

const CLUSTERING = v.object({ clusteringColumns: v.optional(v.array(v.array(v.string()))) });

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Some writers put null where others leave a field out. */
function withoutNulls<Body extends object>(body: Body): Body {
  for (const key in body) if (body[key] === null) delete body[key];
  return body;
}

const textsOf = (record: unknown): Record<string, string> =>
  Object.fromEntries(
    Object.entries(isRecord(record) ? record : {}).map(([key, value]) => [
      key,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]),
  );

const INFO_TYPES = Object.entries({
  readVersion: 'number',
  isolationLevel: 'string',
  isBlindAppend: 'boolean',
  userMetadata: 'string',
  engineInfo: 'string',
});

/** The protocol allows any JSON here, so what does not fit is left out rather than refused. */
export function commitInfoFrom(given: unknown): CommitInfo {
  const info = isRecord(given) ? given : {};
  for (const [key, type] of INFO_TYPES) if (key in info && typeof info[key] !== type) delete info[key];
  if (typeof info.operation !== 'string') info.operation = '?';
  info.operationParameters = textsOf(info.operationParameters);
  if (info.operationMetrics !== undefined) info.operationMetrics = textsOf(info.operationMetrics);
  return info as unknown as CommitInfo;
}

export type LogAction = Action & { sidecar?: { path: string } };

/** One line of a commit or one row of a checkpoint. Unknown actions are dropped, as a reader ignores them. */
export function actionsFrom(line: unknown): LogAction[] {
  if (!isRecord(line)) throw fault('action', line);
  const actions: LogAction[] = [];
  for (const kind in line) {
    const body = line[kind];
    if (body === null) continue;
    if (kind === 'commitInfo') actions.push({ commitInfo: commitInfoFrom(body) });
    if (!Object.hasOwn(BODIES, kind)) continue;
    if (!isRecord(body)) throw fault(kind, body);
    check(kind, BODIES[kind as 'add'], withoutNulls(body));
    const action: LogAction = { [kind]: body };
    const { add, cdc, protocol, metaData, domainMetadata } = action;
    const written = add ?? cdc;
    if (written) {
      const values = (written.partitionValues ??= {});
      for (const name in values) values[name] ||= null;
    }
    if (protocol) checkProtocol(protocol);
    if (metaData) checkMetadata(metaData);
    if (domainMetadata?.domain === 'delta.clustering')
      checkJson('domainMetadata.configuration', CLUSTERING, domainMetadata.configuration);
    actions.push(action);
  }
  return actions;
}
