import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { SourceFile } from '../files/importer.ts';

const MOST_FILES = 1_000_000;

// Each wait for the disk costs more than reading a small file, and a Delta log has thousands.
const fileAt = (place: string, path: string): SourceFile => {
  let size: number | undefined;
  return {
    path,
    get size() {
      return (size ??= statSync(place).size);
    },
    bytes: () => Promise.resolve(readFileSync(place)),
  };
};

/** Links to folders are not followed, as they can lead in circles. */
function gather(place: string, path: string, files: SourceFile[]): void {
  for (const entry of readdirSync(place, { withFileTypes: true })) {
    const [ownPlace, ownPath] = [`${place}/${entry.name}`, `${path}/${entry.name}`];
    if (entry.isDirectory()) gather(ownPlace, ownPath, files);
    else if (entry.isFile() || statSync(ownPlace, { throwIfNoEntry: false })?.isFile())
      files.push(fileAt(ownPlace, ownPath));
    if (files.length > MOST_FILES)
      throw new Error(
        `${path} holds more than ${MOST_FILES.toLocaleString('en')} files; name a smaller folder.`,
      );
  }
}

/** The files that were named, and all those in the folders that were named. */
export function filesAt(places: readonly string[]): SourceFile[] {
  const files: SourceFile[] = [];
  for (const place of new Set(places)) {
    const found = statSync(place, { throwIfNoEntry: false });
    const before = files.length;
    if (found?.isDirectory()) gather(place, basename(resolve(place)), files);
    else if (found?.isFile()) files.push(fileAt(place, place.replaceAll('\\', '/')));
    else throw new Error(`${place} is not a file or a folder; check its name.`);
    if (files.length === before) throw new Error(`${place} is an empty folder.`);
  }
  return files;
}
