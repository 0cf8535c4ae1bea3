import type { Task } from '../../../sims/core/task.ts';
import { FileError, stretch, type Reading, type SourceFile } from '../importer.ts';
import { say } from '../say.ts';
import { filesInZip, isZip } from '../zip.ts';
import { readCsv } from './csv.ts';
import { asUtf8, SAMPLE_BYTES } from './encoding.ts';
import { readJsonLines } from './json-lines.ts';
import { TABLE_LIMITS, tooMany, type Sheet } from './sheet.ts';

const NOT_A_TABLE = say(
  'it is not a table that can be read here. Save it as CSV (UTF-8), .xlsx or JSON Lines.',
  'não é uma tabela que se possa ler aqui. Salve como CSV (UTF-8), .xlsx ou JSON Lines.',
);

const A_DELTA_TABLE = say(
  'it is a Delta table. Open it in the Delta simulator, or save its rows as CSV to use them here.',
  'é uma tabela Delta. Abra-a no simulador do Delta, ou salve as linhas como CSV para usá-las aqui.',
);

function isBinary(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, SAMPLE_BYTES);
  const isUtf16 = start[0]! >= 0xfe && start[1]! >= 0xfe;
  return !isUtf16 && start.filter((byte) => byte < 9 || (byte > 13 && byte < 32)).length > start.length / 50;
}

function* utf8Of(name: string, bytes: Uint8Array): Task<Uint8Array> {
  try {
    if (!isBinary(bytes)) return yield* asUtf8(bytes);
  } catch {
    // No decoder knows its encoding.
  }
  throw new FileError(name, NOT_A_TABLE);
}

async function* readFile(file: SourceFile, name: string): Reading<Sheet[]> {
  const bytes = await file.bytes();
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2]! < 0x20)
    return yield* (await import('./workbook.ts')).readWorkbook(name, bytes);
  const utf8 = yield* utf8Of(name, bytes);
  const first = utf8.findIndex((byte) => byte > 32);
  const start = first < 0 ? '' : new TextDecoder().decode(utf8.subarray(first, first + SAMPLE_BYTES));
  if (/^(?:%PDF|PAR1|\s*<[?!a-z])/i.test(start)) throw new FileError(name, NOT_A_TABLE);
  if (!/\S/.test(start)) return [];
  const isJson = /^\s*(?:(?:```|\/\/).*\s*)?(?:\[\s*)?\{/.test(start);
  return [yield* (isJson ? readJsonLines : readCsv)(name, utf8)];
}

const BY_NAME = new Intl.Collator('en', { numeric: true });
const baseName = ({ path }: SourceFile) => path.slice(path.lastIndexOf('/') + 1);
const known = new WeakMap<SourceFile, { name: string; tables: Sheet[] }>();

const unzipped = new WeakMap<SourceFile, SourceFile[]>();

/** A zip stands for the files in it. They are the same objects each time, so that what was read of them is kept. */
async function withoutZips(given: readonly SourceFile[]): Promise<SourceFile[]> {
  for (const zip of given.filter((file) => isZip(file) && !unzipped.has(file))) {
    const files = await filesInZip(zip);
    const isWorkbook = files.some(({ path }) => path.endsWith('/xl/workbook.xml'));
    unzipped.set(zip, isWorkbook || files.length === 0 ? [zip] : files);
  }
  return given.flatMap((file) => unzipped.get(file) ?? file);
}

/** The tables in some files, in the order of their names. The content decides the format, not the extension. */
export async function* readSheets(brought: readonly SourceFile[]): Reading<Sheet[]> {
  const given = await withoutZips(brought);
  const commit = given.find(({ path }) => /(^|\/)_delta_log\//.test(path));
  if (commit) throw new FileError(commit.path.replace(/\/_delta_log\/.*/, ''), A_DELTA_TABLE);
  // A folder brings along its notes, and what the system and Excel leave in it.
  const wanted = given.filter((file) => !/^(?:\.|~\$|_SUCCESS$)|\.(?:md|ini|db)$/i.test(baseName(file)));
  const unsorted = wanted.length > 0 ? wanted : given;
  // A lake keeps the date in the name of the folder.
  const needsFolders =
    new Set(unsorted.map(baseName)).size < unsorted.length ||
    unsorted.some(({ path }) => /=[^/]*\/[^/]*$/.test(path));
  const nameOf = needsFolders ? ({ path }: SourceFile) => path : baseName;
  const files = unsorted.toSorted((a, b) => BY_NAME.compare(nameOf(a), nameOf(b)));
  if (files.length > TABLE_LIMITS.files) throw tooMany(files[TABLE_LIMITS.files]!.path, 'files');
  let totalBytes = 0;
  for (const file of files)
    if ((totalBytes += file.size) > TABLE_LIMITS.megabytes * 1e6) throw tooMany(file.path, 'megabytes');

  const sheets: Sheet[] = [];
  let done = 0;
  for (const file of files) {
    const name = nameOf(file);
    const [before, kept] = [done, known.get(file)];
    done += file.size / (totalBytes || 1);
    const own = kept?.name === name ? kept.tables : yield* stretch(readFile(file, name), before, done);
    const tables = own.filter(({ rowNumbers }) => rowNumbers.length > 0);
    if (tables.length === 0)
      throw new FileError(name, say('it has no rows of data.', 'não há linhas de dados.'));
    known.set(file, { name, tables });
    sheets.push(...tables);
  }
  return sheets;
}
