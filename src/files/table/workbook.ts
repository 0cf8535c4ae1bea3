import { unzipSync } from 'fflate';
import { part, type Task } from '../../../sims/core/task.ts';
import { FileError } from '../importer.ts';
import { say } from '../say.ts';
import { Grid, HEAD_ROWS } from './grid.ts';
import { TABLE_LIMITS, tooMany, type Cell, type Sheet } from './sheet.ts';
import { attribute, rowsIn, sharedStrings, stylesIn, tagsIn, type Lookups } from './worksheet.ts';

const ROWS_BETWEEN_PAUSES = 256;
/** Workbooks from older Macs count their days from 1904. */
const DAYS_TO_1904 = 1462;

const NOT_WHOLE = say(
  'it is not a whole .xlsx workbook. Save it again, or if it is a zip of tables, end its name in .zip.',
  'não é uma pasta de trabalho .xlsx inteira. Salve-a de novo ou, se for um zip de tabelas, termine o nome em .zip.',
);

/** Gives the text of a part by its path in the workbook's folder, or "" if there is none. */
function partsOf(name: string, bytes: Uint8Array): (path: string) => string {
  let unpackedBytes = 0;
  try {
    unzipSync(bytes, { filter: ({ originalSize }) => (unpackedBytes += Math.abs(originalSize)) < 0 });
    if (unpackedBytes <= TABLE_LIMITS.unpackedMegabytes * 1e6) {
      const parts = unzipSync(bytes, { filter: ({ name }) => /^xl\/.*\.(xml|rels)$/.test(name) });
      return (path) => new TextDecoder().decode(parts[path.startsWith('/') ? path.slice(1) : `xl/${path}`]);
    }
  } catch {
    throw new FileError(name, NOT_WHOLE);
  }
  throw tooMany(name, 'unpackedMegabytes');
}

function headOf(name: string, xml: string, lookups: Lookups): Cell[][] {
  const head: Cell[][] = [];
  for (const [row] of rowsIn(name, xml, lookups)) if (head.push(row) === HEAD_ROWS) break;
  return head;
}

function* tableOf(name: string, xml: string, head: Cell[][], lookups: Lookups): Task<Sheet> {
  const grid = new Grid(name, 'xlsx', head);
  const columns = grid.header.map((): Cell[] => []);
  for (const [row, progress] of rowsIn(name, xml, lookups)) {
    // A worksheet leaves out the empty cells at the end of a row.
    while (row.length > 0 && row.length < grid.width) row.push(null);
    if (grid.add(row)) columns.forEach((cells, column) => cells.push(row[column] ?? null));
    if (grid.rowsSeen % ROWS_BETWEEN_PAUSES === 0) yield progress;
  }
  return grid.finish((column, rowCount) => columns[column]!.slice(0, rowCount));
}

/** Each worksheet in sight that has a table in it. */
export function* readWorkbook(name: string, bytes: Uint8Array): Task<Sheet[]> {
  const textOf = partsOf(name, bytes);
  const attributesOf = (xml: string, tag: string) => Array.from(tagsIn(xml, tag), (found) => found[2]!);
  const relations = attributesOf(textOf('_rels/workbook.xml.rels'), 'Relationship');
  const related = (holds: (relation: string) => unknown) =>
    textOf(attribute('Target')(relations.find(holds) ?? '') ?? '');
  const ofType = (type: string) => related((relation) => attribute('Type')(relation)?.endsWith(type));
  const book = textOf('workbook.xml');
  const listed = attributesOf(book, 'sheet');
  if (listed.length === 0) throw new FileError(name, NOT_WHOLE);
  if (listed.length > TABLE_LIMITS.files) throw tooMany(name, 'files');
  yield 0;
  const lookups = {
    strings: sharedStrings(ofType('/sharedStrings')),
    styles: stylesIn(ofType('/styles'), /date1904=["'](1|true)/.test(book) ? DAYS_TO_1904 : 0),
  };
  const filled = listed
    .filter((sheet) => !/hidden/i.test(attribute('state')(sheet) ?? ''))
    .map((sheet) => {
      const xml = related((relation) => attribute('Id')(relation) === attribute('id')(sheet));
      if (!/<\/(\w+:)?\w+sheet>\s*$/.test(xml.slice(-200))) throw new FileError(name, NOT_WHOLE);
      return { title: attribute('name')(sheet), xml, head: headOf(name, xml, lookups) };
    })
    .filter(({ head }) => head.length > 1);
  // A worksheet with never two values in a row is one of notes.
  const tables = filled.filter(({ head }) =>
    head.some((row) => row.filter((cell) => cell !== null).length > 1),
  );
  const worksheets = tables.length > 0 ? tables : filled;
  const sheets: Sheet[] = [];
  for (const [index, { title, xml, head }] of worksheets.entries()) {
    const isOneOfSeveral = worksheets.length > 1;
    const reading = tableOf(isOneOfSeveral ? `${name} [${title}]` : name, xml, head, lookups);
    sheets.push({ ...(yield* part(reading, index, worksheets.length)), isOneOfSeveral });
  }
  return sheets;
}
