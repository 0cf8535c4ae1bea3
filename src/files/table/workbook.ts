import { unzipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { FileError } from '../importer.ts';
import { dateText, say } from '../say.ts';
import { Grid, HEAD_ROWS } from './grid.ts';
import { TABLE_LIMITS, tooMany, type Cell, type Sheet } from './sheet.ts';

function cellOf(value: unknown): Cell {
  // A workbook keeps a time as a fraction of a day, which comes back up to a millisecond short.
  if (value instanceof Date) return dateText(Math.round(value.getTime() / 10) * 10);
  if (typeof value === 'string') return value.trim().normalize() || null;
  return typeof value === 'boolean' ? String(value) : (value as number | null);
}

async function worksheetsOf(name: string, bytes: Uint8Array) {
  let unpackedBytes = 0;
  try {
    unzipSync(bytes, { filter: ({ originalSize }) => (unpackedBytes += originalSize) < 0 });
    if (unpackedBytes <= TABLE_LIMITS.unpackedMegabytes * 1e6)
      return await readXlsxFile(new Blob([bytes.slice()]));
  } catch {
    const cause = say(
      'it is not a whole .xlsx workbook. If it is a zip, unpack it; otherwise save it again.',
      'não é uma pasta de trabalho .xlsx inteira. Se for um zip, descompacte-o; senão, salve-a de novo.',
    );
    throw new FileError(name, cause);
  }
  throw tooMany(name, 'unpackedMegabytes');
}

/** Each worksheet that has a table in it. */
export async function readWorkbook(name: string, bytes: Uint8Array): Promise<Sheet[]> {
  const worksheets = (await worksheetsOf(name, bytes)).filter(({ data }) => data.length > 1);
  return worksheets.map(({ sheet, data }) => {
    const rows = data.map((row) => row.map(cellOf));
    const grid = new Grid(
      worksheets.length > 1 ? `${name} [${sheet}]` : name,
      'xlsx',
      rows.slice(0, HEAD_ROWS),
      rows.length,
    );
    for (const row of rows) grid.add(row);
    return grid.finish();
  });
}
