import { parquetSchema, toJson } from 'hyparquet';
import { logFileName, storagePath, type Action, type Commit } from '../../../sims/delta/index.ts';
import { FileError, type Reading, type SourceFile } from '../importer.ts';
import { damaged, tooLarge } from '../refusals.ts';
import { say } from '../say.ts';
import { ActionFault, actionsFrom, commitInfoFrom, LAST_MS, type LogAction } from './actions.ts';
import { LIMITS } from './limits.ts';
import { LOG_FILE, type TablePlace } from './locate.ts';
import { ParquetFile } from './parquet.ts';
import { bytesText, fileCount } from './words.ts';

/** A page waits for each file it reads, so many are asked for at once. */
const AT_ONCE = 250;
const CHECKPOINT_COLUMNS = /^(add|remove|protocol|metaData|txn|domainMetadata|sidecar)$/;

export interface Log {
  commits: Commit[];
  /** The checkpoint that the first commit stands on. Empty where the log is read from version 0. */
  base: Action[];
  checkpoints: number[];
  /** Commits in the folder that come before the first one read. */
  commitsLeftOut: number;
}

/** The commits by version, and each version's complete checkpoint. */
function listing({ log }: TablePlace) {
  const commits = new Map<number, SourceFile>();
  const checkpoints = new Map<number, SourceFile[]>();
  const partial = new Map<string, SourceFile[]>();
  for (const [name, file] of log) {
    const [, digits, , partCount = '1', uuid = ''] = LOG_FILE.exec(name) ?? [];
    if (!digits) continue;
    const version = Number(digits);
    if (version > LIMITS.version)
      throw tooLarge(file.path, say('{n} versions', '{n} versões', { n: LIMITS.version }));
    if (!name.includes('checkpoint')) commits.set(version, file);
    else {
      const key = `${digits}.${partCount}.${uuid}`;
      const parts = [...(partial.get(key) ?? []), file];
      partial.set(key, parts);
      if (parts.length === Number(partCount)) checkpoints.set(version, parts);
    }
  }
  return { commits, checkpoints };
}

/** The oldest version from which every later one can be rebuilt, and the latest. */
function readableRange(place: TablePlace, { commits, checkpoints }: ReturnType<typeof listing>) {
  const latest = [...commits.keys(), ...checkpoints.keys()].reduce((a, b) => Math.max(a, b), 0);
  let first: number | undefined;
  let version = latest;
  for (; version > latest - LIMITS.commits; version--) {
    if (checkpoints.has(version) || (version === 0 && commits.has(0))) first = version;
    if (!commits.has(version) || version === 0) break;
  }
  if (first !== undefined) return { first, latest };
  if (version === latest - LIMITS.commits)
    throw tooLarge(
      place.logPath,
      say('{n} commits without a checkpoint', '{n} commits sem checkpoint', { n: LIMITS.commits }),
    );
  throw new FileError(
    place.logPath + logFileName(version, 'json'),
    say(
      'is missing, and no complete checkpoint covers it, so version {latest} cannot be rebuilt; copy the whole _delta_log folder again.',
      'está faltando, e nenhum checkpoint completo o cobre, então a versão {latest} não pode ser reconstruída; copie de novo a pasta _delta_log inteira.',
      { latest: String(latest) },
    ),
  );
}

function checked(path: string, row: number, line: unknown): LogAction[] {
  try {
    return actionsFrom(line);
  } catch (error) {
    throw error instanceof ActionFault ? new FileError(path, error.text, row) : damaged(path, error);
  }
}

const decoder = new TextDecoder();

function jsonActions(path: string, bytes: Uint8Array): LogAction[] {
  const text = decoder.decode(bytes);
  if (!text.trim())
    throw new FileError(path, say('is empty; copy it again.', 'está vazio; copie-o de novo.'));
  const actions: LogAction[] = [];
  text.split('\n').forEach((line, index) => {
    if (!line.trim()) return;
    let parsed: unknown;
    try {
      parsed = JSON.parse(line);
    } catch {
      const cause = say(
        'is not a whole line of JSON, so the file was cut short or changed; copy it again.',
        'não é uma linha inteira de JSON, então o arquivo foi cortado ou alterado; copie-o de novo.',
      );
      throw new FileError(path, cause, index + 1);
    }
    actions.push(...checked(path, index + 1, parsed));
  });
  return actions;
}

/** Typed statistics may have lost digits on the way here, so only their counts are kept. */
function untyped({ stats_parsed: parsed, ...add }: Record<string, unknown>) {
  const { numRecords, nullCount } = (parsed ?? {}) as Record<string, unknown>;
  delete add.partitionValues_parsed;
  return parsed && !add.stats ? { ...add, stats: JSON.stringify({ numRecords, nullCount }) } : add;
}

async function* parquetActions(file: SourceFile, spend: (bytes: number) => void): Reading<LogAction[]> {
  const parquet = await ParquetFile.open(file);
  spend(Math.max(parquet.unpackedBytes, parquet.valueCount));
  if (parquet.rowCount > LIMITS.files + 1000) throw tooLarge(file.path, fileCount(LIMITS.files));
  const names = parquetSchema(parquet.metadata).children.map(({ element }) => element.name);
  const columns = await parquet.columns(names.filter((name) => CHECKPOINT_COLUMNS.test(name)));
  const actions: LogAction[] = [];
  for (let row = 0; row < parquet.rowCount; row++) {
    for (const [kind, values] of columns) {
      if (!values[row]) continue;
      const body = toJson(values[row]) as Record<string, unknown>;
      actions.push(...checked(file.path, row + 1, { [kind]: untyped(body) }));
    }
    if (row % 1000 === 0) yield 0;
  }
  return actions;
}

/** A classic, multi-part or V2 checkpoint. The last kind keeps its files' actions in sidecars. */
async function* checkpointActions(
  place: TablePlace,
  parts: SourceFile[],
  spend: (bytes: number) => void,
): Reading<Action[]> {
  const actions: Action[] = [];
  const queue = new Set(parts);
  for (const file of queue) {
    spend(file.size);
    const read = file.path.endsWith('.json')
      ? jsonActions(file.path, await file.bytes())
      : yield* parquetActions(file, spend);
    for (const action of read) {
      const name = action.sidecar && storagePath(action.sidecar.path).split('/').at(-1)!;
      if (!name) {
        actions.push(action);
        continue;
      }
      // Files picked one by one have lost their folder.
      const sidecar = place.log.get(`_sidecars/${name}`) ?? place.log.get(name);
      if (sidecar) queue.add(sidecar);
      else {
        const cause = say(
          'is missing, and the checkpoint needs it; copy the whole _delta_log folder again.',
          'está faltando, e o checkpoint precisa dele; copie de novo a pasta _delta_log inteira.',
        );
        throw new FileError(`${place.logPath}_sidecars/${name}`, cause);
      }
    }
  }
  return actions;
}

/**
 * Delta takes a commit's time from its file, which copying changes, so the time written in the commit stands in.
 * As in Delta, a time that is not after the one before moves on by a millisecond.
 */
function commitFrom(version: number, actions: Action[], base: Action[], previousMs: number): Commit {
  const commitInfo = actions.find((action) => action.commitInfo)?.commitInfo ?? commitInfoFrom({});
  const stated = [
    (commitInfo as { inCommitTimestamp?: unknown }).inCommitTimestamp,
    commitInfo.timestamp,
  ].find((ms) => typeof ms === 'number' && ms >= 0 && ms <= LAST_MS) as number | undefined;
  const lastFileMs = () =>
    [...base, ...actions].reduce(
      (ms, { add, remove, metaData }) =>
        Math.max(ms, add?.modificationTime ?? remove?.deletionTimestamp ?? metaData?.createdTime ?? 0),
      0,
    );
  const timeMs = Math.max(Math.round(stated ?? lastFileMs()), previousMs + 1);
  return { version, timeMs, actions: [{ commitInfo }, ...actions.filter((action) => !action.commitInfo)] };
}

/** Reads as much history as the log can rebuild. Only the oldest checkpoint is opened: the commits give the rest. */
export async function* readLog(place: TablePlace): Reading<Log> {
  const listed = listing(place);
  const { first, latest } = readableRange(place, listed);
  let bytesLeft = LIMITS.logBytes;
  const spend = (bytes: number) => {
    if (!((bytesLeft -= bytes) >= 0)) throw tooLarge(place.logPath, bytesText(LIMITS.logBytes));
  };
  const files = Array.from({ length: latest - first + 1 }, (_, index) => listed.commits.get(first + index));
  for (const file of files) spend(file?.size ?? 0);
  const base =
    first === 0 && files[0] ? [] : yield* checkpointActions(place, listed.checkpoints.get(first)!, spend);

  const commits: Commit[] = [];
  while (commits.length < files.length) {
    const batch = files.slice(commits.length, commits.length + AT_ONCE);
    const contents = await Promise.all(batch.map(async (file) => file?.bytes()));
    contents.forEach((bytes, index) => {
      const actions = bytes ? jsonActions(batch[index]!.path, bytes) : [];
      const previous = commits.at(-1);
      commits.push(commitFrom(first + commits.length, actions, previous ? [] : base, previous?.timeMs ?? -1));
    });
    yield commits.length / files.length;
  }
  for (const kind of ['protocol', 'metaData'] as const) {
    if ([base, commits[0]!.actions].some((actions) => actions.some((action) => action[kind]))) continue;
    const cause = say(
      'has no {kind} action, so it cannot start a table.',
      'não tem a ação {kind}, então não pode iniciar uma tabela.',
      { kind },
    );
    throw new FileError(
      (base.length ? listed.checkpoints.get(first)![0]! : (files[0] ?? { path: place.logPath })).path,
      cause,
    );
  }
  return {
    commits,
    base,
    checkpoints: [...listed.checkpoints.keys()].filter((version) => version >= first).sort((a, b) => a - b),
    commitsLeftOut: [...listed.commits.keys()].filter((version) => version < first).length,
  };
}
