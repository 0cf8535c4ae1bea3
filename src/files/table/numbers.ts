import type { Cell } from './sheet.ts';

export type DecimalMark = 'point' | 'comma';

const SPELLINGS = {
  point: /^([-+]?)(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d+))?(e[-+]?\d+)?$/i,
  comma: /^([-+]?)(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d+))?(e[-+]?\d+)?$/i,
};

/** The usual spelling, which is quick to read. */
const UNGROUPED = { point: /^-?\d{1,19}(?:\.\d{1,30})?$/, comma: /^-?\d{1,19}(?:,\d{1,30})?$/ };

/** The digits as JavaScript would write them, with none lost: "1.249,00" is "1249.00". Undefined if it is no number. */
export function plainNumber(text: string, mark: DecimalMark): string | undefined {
  if (UNGROUPED[mark].test(text)) return mark === 'point' ? text : text.replace(',', '.');
  const [, sign, whole, fraction, exponent] = SPELLINGS[mark].exec(text) ?? [];
  if (!whole && !fraction) return undefined;
  const plain = `${sign === '-' ? '-' : ''}${whole!.replace(/\D/g, '') || 0}${fraction ? `.${fraction}` : ''}`;
  return exponent ? String(Number(plain + exponent)) : plain;
}

/** Takes what spreadsheets put round a number too: "R$ 5,00", "(5.00)" for a loss, and "50%" for 0.5. NaN if it is none. */
export function readNumber(cell: string | number, mark: DecimalMark): number {
  if (typeof cell === 'number') return cell;
  if (UNGROUPED[mark].test(cell)) return Number(mark === 'point' ? cell : cell.replace(',', '.'));
  if (cell.length > 60) return NaN;
  const bare = cell
    .normalize('NFKC')
    .replace(/^\((.*)\)$|^−(.*)/, '-$1$2')
    .replace(/ ?(?:R\$|US\$|[$€£]) ?| ?%$/, '');
  const number = Number(plainNumber(bare, mark)) / (cell.endsWith('%') ? 100 : 1);
  return Number.isFinite(number) ? number : NaN;
}

/** The only mark with which a cell can be read, or "either" if the two give different numbers. */
export function markShownBy(cell: Cell): DecimalMark | 'either' | undefined {
  if (typeof cell !== 'string' || !/[.,]/.test(cell)) return undefined;
  const [point, comma] = [readNumber(cell, 'point'), readNumber(cell, 'comma')].map(Number.isFinite);
  return point && comma ? 'either' : point ? 'point' : comma ? 'comma' : undefined;
}

export const looksLikeNumber = (cell: string | number): boolean =>
  !Number.isNaN(readNumber(cell, 'point')) || !Number.isNaN(readNumber(cell, 'comma'));
