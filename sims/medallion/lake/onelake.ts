import type { Feed, Lakehouse, Scenario } from '../scenario.ts';
import type { LandedFile } from '../shop.ts';

/**
 * Two lakehouses. `landing` stores the exports under its Files. `shop` has the Delta tables, and a shortcut,
 * which stores a path and no data. Each change makes a new value, so that every step can keep its own.
 */
export interface OneLake {
  /** Where in `landing` the exports are. */
  folder: string;
  files: readonly LandedFile[];
  shortcut?: { path: string; target: string };
}

export type PathProblem = 'not-found' | 'broken-shortcut';

const EXPORTS_FOLDER = 'Files/exports';
const ABSOLUTE = /^abfss:\/\/[^/]+\/([^/]+)\.Lakehouse\/(.*)$/;

const tidy = (path: string) => path.split('/').filter(Boolean).join('/');

export const absolutePath = (lakehouse: string, path: string): string =>
  `abfss://sales@onelake.dfs.fabric.microsoft.com/${lakehouse}.Lakehouse/${tidy(path)}`;

export const isShortcutPath = (path: string): boolean => /^(Files\/.+|Tables\/[^/]+)$/.test(tidy(path));

export const emptyLake = ({ shortcut, target }: Scenario['lake']): OneLake => ({
  folder: EXPORTS_FOLDER,
  files: [],
  shortcut: { path: shortcut, target },
});

export const withFile = (lake: OneLake, file: LandedFile): OneLake => ({
  ...lake,
  files: [...lake.files.filter(({ feed, name }) => feed !== file.feed || name !== file.name), file],
});

/** A relative path is one of the default lakehouse. */
export function locate(path: string, defaultLakehouse: Lakehouse): { lakehouse: string; path: string } {
  const [, lakehouse = defaultLakehouse, rest = path] = ABSOLUTE.exec(path) ?? [];
  return { lakehouse, path: tidy(rest) };
}

export const isBroken = ({ shortcut, folder }: OneLake): boolean =>
  shortcut !== undefined && tidy(shortcut.target) !== tidy(folder);

/** Why the notebook's path does not lead to the exports, if it does not. */
export function pathProblem(
  lake: OneLake,
  { readFrom, defaultLakehouse }: Scenario['lake'],
): PathProblem | undefined {
  const { lakehouse, path } = locate(readFrom, defaultLakehouse);
  if (lakehouse === 'landing' && path === tidy(lake.folder)) return undefined;
  if (lakehouse !== 'shop' || !lake.shortcut || path !== tidy(lake.shortcut.path)) return 'not-found';
  return isBroken(lake) ? 'broken-shortcut' : undefined;
}

export const filesOf = ({ files }: OneLake, feed: Feed): LandedFile[] =>
  files.filter((file) => file.feed === feed);

/** What a listing of the shortcut shows: the target's files as they are now. */
export const throughShortcut = (lake: OneLake): readonly LandedFile[] =>
  lake.shortcut && !isBroken(lake) ? lake.files : [];
