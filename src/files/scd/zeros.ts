import { NONE } from '../../../sims/core/lists.ts';
import type { Task } from '../../../sims/core/task.ts';
import { say } from '../say.ts';
import { findRow, mapCells, someCell, type Cells } from '../table/cells.ts';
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
  return function* (sheet: Sheet, name: string): Task<Cells> {
    const ids = yield* idsOf(sheet, name);
    if (padded === undefined || (yield* someCell(ids, (id) => /^0\d/.test(String(id))))) return ids;
    const restored = (id: Cell) => (/^\d+$/.test(String(id)) ? String(id).padStart(padded.length, '0') : id);
    const row = yield* findRow(
      ids,
      (id) => String(restored(id)) !== String(id) && known.has(String(restored(id))),
    );
    if (row === NONE) return ids;
    const complaint = say('another file has "{id}"', 'outro arquivo tem "{id}"', {
      id: String(restored(ids.at(row)!)),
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
    return answer === 'restore' ? yield* mapCells(ids, restored) : ids;
  };
}

export type IdReader = ReturnType<typeof idReader>;
