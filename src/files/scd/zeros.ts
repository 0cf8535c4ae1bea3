import { say } from '../say.ts';
import type { Interview } from '../table/interview.ts';
import { cellsOf, type Cell, type Sheet } from '../table/sheet.ts';
import { cellError, idsOf } from '../table/values.ts';

const SAMPLE_ROWS = 2000;

/**
 * Reads the ids of one key in any table. A table that has been through a spreadsheet may have 101 where the others
 * have 0101. Read as they stand, all its members would be deleted and come back as strangers, so the user is asked.
 */
export function idReader(interview: Interview, sheets: readonly Sheet[], key: string) {
  const samples = sheets.flatMap((sheet) => cellsOf(sheet, key).slice(0, SAMPLE_ROWS).map(String));
  const padded = samples.find((id) => /^0\d+$/.test(id));
  const known = new Set(samples);
  return (sheet: Sheet, name: string): Cell[] => {
    const ids = idsOf(sheet, name);
    if (padded === undefined || ids.some((id) => /^0\d/.test(String(id)))) return ids;
    const restored = (id: Cell) => (/^\d+$/.test(String(id)) ? String(id).padStart(padded.length, '0') : id);
    const row = ids.findIndex((id) => restored(id) !== id && known.has(String(restored(id))));
    if (row < 0) return ids;
    const complaint = say('another file has "{id}"', 'outro arquivo tem "{id}"', {
      id: String(restored(ids[row]!)),
    });
    const answer = interview.require({
      id: 'zeros',
      label: say('Ids with no leading zeros', 'Ids sem zeros à esquerda'),
      options: {
        restore: say('get them back', 'voltam a tê-los'),
        keep: say('are other ids', 'são outros ids'),
      },
      why: cellError(sheet, name, row, complaint).text,
      group: say('Leading zeros', 'Zeros à esquerda'),
    });
    return answer === 'restore' ? ids.map(restored) : ids;
  };
}

export type IdReader = ReturnType<typeof idReader>;
