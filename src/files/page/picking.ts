import { FileError, fileOf, type SourceFile } from '../importer.ts';
import { say } from '../say.ts';

const UNREADABLE = say(
  'it could not be read. If it has been moved or changed, pick it again.',
  'não foi possível lê-lo. Se foi movido ou alterado, escolha-o de novo.',
);

const sourceOf = (file: File, path = file.webkitRelativePath || file.name): SourceFile => ({
  path,
  size: file.size,
  bytes: () =>
    file.arrayBuffer().then(
      (buffer) => new Uint8Array(buffer),
      () => Promise.reject(new FileError(path, UNREADABLE)),
    ),
});

export const filesPicked = (files: FileList | null): SourceFile[] =>
  [...(files ?? [])].map((file) => sourceOf(file));

async function filesUnder(entry: FileSystemEntry): Promise<SourceFile[]> {
  const path = entry.fullPath.slice(1);
  const ask = <T>(call: (done: (result: T) => void, failed: () => void) => void) =>
    new Promise<T>((resolve, reject) => call(resolve, () => reject(new FileError(path, UNREADABLE))));
  if (entry.isFile)
    return [sourceOf(await ask<File>((...then) => (entry as FileSystemFileEntry).file(...then)), path)];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: SourceFile[][] = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const entries = await ask<FileSystemEntry[]>((...then) => reader.readEntries(...then));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesUnder))));
  }
}

let pastes = 0;

/** Nothing, unless the text has the lines of a table or is a scenario. */
export function filesPasted(text: string): SourceFile[] | undefined {
  const isJson = /^\s*\{/.test(text);
  if (!isJson && !/\S\s*[\r\n]\s*\S/.test(text.slice(0, 100_000))) return undefined;
  return [fileOf(`clipboard ${++pastes}${isJson ? '.json' : ''}`, new TextEncoder().encode(text))];
}

/** What was dropped or pasted, with the contents of any folders. */
export function filesIn(data: DataTransfer): SourceFile[] | Promise<SourceFile[]> | undefined {
  // Excel copies a picture of the cells along with their text.
  const files = [...data.files].filter(({ type }) => !type.startsWith('image/'));
  const text = data.getData('text/plain');
  if (data.files.length === 0 || (files.length === 0 && text)) return filesPasted(text);
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return filesPicked(data.files);
  return Promise.all(entries.map(filesUnder)).then((found) => found.flat());
}
