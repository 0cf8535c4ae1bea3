import type { SourceFile } from '../importer.ts';

export const LOG_FILE =
  /^(\d{20})\.(?:json|checkpoint(?:\.(\d{10})\.(\d{10})|\.([\da-f-]{36}))?\.(?:parquet|json))$/;

/** Where a table's files are among those that were given. */
export interface TablePlace {
  /** Its folder, or its log's if that came alone. */
  path: string;
  /** What SQL calls it. */
  name: string;
  logPath: string;
  /** By their paths inside the log's folder. */
  log: Map<string, SourceFile>;
  /** By their paths inside the table's folder. Absent if the log came without data. */
  data?: Map<string, SourceFile>;
}

const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);
const isLogFolder = (folder: string) => /(^|\/)_delta_log\/$/.test(folder);

/** Commits picked one by one, or in a renamed folder, count as a log only where there is no proper one. */
export function logFolders(files: readonly SourceFile[]): string[] {
  const folders = new Set<string>();
  for (const { path } of files) {
    const folder = folderOf(path);
    if (!folders.has(folder) && LOG_FILE.test(path.slice(folder.length))) folders.add(folder);
  }
  const all = [...folders].sort();
  return all.some(isLogFolder)
    ? all.filter(isLogFolder)
    : all.filter((folder) => !folder.endsWith('_sidecars/'));
}

export const tablePath = (logFolder: string) => logFolder.replace(/(\/_delta_log)?\/$/, '') || '_delta_log';

function sqlName(path: string): string {
  const last = path.split('/').findLast((part) => part !== '_delta_log') ?? '';
  const plain = last
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/\W+/g, '_')
    .replace(/^_+|_+$/g, '')
    .toLowerCase()
    .slice(0, 100);
  return /^(\d|(table|select|from|values|null|true|false|case|not|history|detail)$)/.test(plain)
    ? `t_${plain}`
    : plain || 't';
}

export function placeOf(files: readonly SourceFile[], logPath: string): TablePlace {
  const root = isLogFolder(logPath) ? logPath.slice(0, -'_delta_log/'.length) : undefined;
  const [log, data] = [new Map<string, SourceFile>(), new Map<string, SourceFile>()];
  for (const file of files) {
    const { path } = file;
    if (path.startsWith(logPath)) log.set(path.slice(logPath.length), file);
    // macOS spells accents in names its own way.
    else if (root !== undefined && path.startsWith(root)) data.set(path.slice(root.length).normalize(), file);
  }
  const path = tablePath(logPath);
  const hasData = [...data.keys()].some((name) => /\.(parquet|bin)$/.test(name));
  return { path, name: sqlName(path), logPath, log, data: hasData ? data : undefined };
}
