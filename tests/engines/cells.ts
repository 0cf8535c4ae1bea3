/** An engine's rows, spelt as `String` spells the model's cells, and sorted. */
export const rowTexts = (rows) =>
  rows
    .map((row) => JSON.stringify(row.map((cell) => (cell?.float ? String(Number(cell.float)) : cell))))
    .sort();
