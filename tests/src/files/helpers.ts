import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { finish } from '../../../sims/core/task.ts';
import { filesAt } from '../../../src/cli/disk.ts';
import { fileOf, finishReading } from '../../../src/files/importer.ts';

export const SHIPPED = 'public/samples';
export const SAMPLES = 'tests/src/files/samples';

export const textAt = (path) => readFileSync(path, 'utf8');

/** Paths on the disk, or `{ name: text or bytes }`. */
export const filesOf = (given) =>
  Array.isArray(given)
    ? filesAt(given)
    : Object.entries(given).map(([name, content]) =>
        fileOf(name, typeof content === 'string' ? strToU8(content) : content),
      );

export const outcomeOf = (importer, given, answers = {}) =>
  finishReading(importer.read(filesOf(given), new Map(Object.entries(answers))));

export const openQuestions = ({ questions }) => questions.filter(({ answer }) => answer === undefined);

/** Throws a refusal, or the first open question. */
export async function importOf(importer, given, answers = {}) {
  const outcome = await outcomeOf(importer, given, answers);
  if (outcome.imported) return outcome.imported;
  const [{ id, why } = {}] = openQuestions(outcome);
  throw outcome.refusal ?? new Error(`Asks ${id}: ${why?.en}`);
}

export const english = (sentences) => sentences.map(({ en }) => en).join('\n');

export const exported = (importer, name, imported, lang = 'en') =>
  finish(importer.exports.find((each) => each.name === name).write({ ...imported, step: 999, lang })).join(
    '',
  );

export const rowsOf = ({ rowCount, columns }) =>
  Array.from({ length: rowCount }, (_, row) =>
    Object.fromEntries([...columns].map(([name, cells]) => [name, cells[row]])),
  );

/** A minimal .xlsx. A sheet is its XML, or rows of text, numbers, dates and nulls. */
export function workbook(sheets, sharedStrings = '') {
  const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const cell = (value, place) => {
    if (value === null) return '';
    if (value instanceof Date)
      return `<c r="${place}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
    if (typeof value === 'number') return `<c r="${place}"><v>${value}</v></c>`;
    return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const row = (cells, index) =>
    `<row r="${index + 1}">${cells.map((value, column) => cell(value, String.fromCharCode(65 + column) + (index + 1))).join('')}</row>`;
  const each = (write) =>
    Object.keys(sheets)
      .map((name, index) => write(name, index + 1))
      .join('');
  const parts = {
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${relations}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="r${id}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, id) => `<Relationship Id="r${id}" Type="${relations}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}<Relationship Id="s" Type="${relations}/styles" Target="styles.xml"/><Relationship Id="t" Type="${relations}/sharedStrings" Target="/xl/strings.xml"/></Relationships>`,
    'xl/styles.xml': `<styleSheet ${main}><numFmts><numFmt numFmtId="164" formatCode="0000"/><numFmt numFmtId="165" formatCode="[$-416]dd\\/mm"/></numFmts><cellStyleXfs><xf/></cellStyleXfs><cellXfs>${[0, 22, 164, 165].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    'xl/strings.xml': `<sst>${sharedStrings}</sst>`,
  };
  Object.values(sheets).forEach((rows, index) => {
    const data = typeof rows === 'string' ? rows : rows.map(row).join('');
    parts[`xl/worksheets/sheet${index + 1}.xml`] =
      `<worksheet ${main}><sheetData>${data}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
