import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashOf } from '../../../sims/core/dataset.ts';
import { finish } from '../../../sims/core/task.ts';
import { emptyRows, findRow, joinedCells, mapCells, pick } from '../../../src/files/table/cells.ts';
import { readCsv } from '../../../src/files/table/csv.ts';
import { asUtf8 } from '../../../src/files/table/encoding.ts';
import { asText } from '../../../src/files/table/values.ts';
import { runOf } from '../../sims/scd/helpers.ts';

const packed = (cells) => {
  const text = ['n,cell,end', ...cells.map((cell, row) => `${row},${cell ?? ''},x`)].join('\n');
  return finish(readCsv('t.csv', Buffer.from(text))).columns[1];
};
const unpacked = (cells) => Array.from({ length: cells.length }, (_, row) => cells.at(row));

const cell = fc.oneof(
  fc.constantFrom(null, 'NULL', '0', '007', '9007199254740993'),
  fc.string({ unit: fc.constantFrom(...'ab1é😀'), minLength: 1, maxLength: 9 }),
);
const column = fc.array(cell, { minLength: 1, maxLength: 60 });

test('a packed column reads as the cells that went in', () =>
  fc.assert(
    fc.property(column, fc.array(fc.nat()), (cells, places) => {
      const own = packed(cells);
      const rows = places.map((place) => place % cells.length);
      const picked = rows.map((row) => cells[row]);
      expect(rows.map((row) => own.at(row))).toEqual(picked);
      expect(unpacked(joinedCells([own, pick(own, rows)]))).toEqual([...cells, ...picked]);
      expect(finish(mapCells(own, (each) => each?.toString() ?? null))).toEqual(cells);
      expect(finish(findRow(own, (each) => each === 'NULL'))).toBe(cells.indexOf('NULL'));
      expect(emptyRows(own)).toEqual(emptyRows(cells));
      expect(unpacked(finish(asText(own)))).toEqual(finish(asText(cells)));
    }),
  ));

test('a long column keeps its cells across pauses, however they repeat', () => {
  const cells = Array.from({ length: 40_000 }, (_, row) => `v${(row * row) % 30_011}`);
  expect(finish(mapCells(packed(cells), String))).toEqual(cells);
  expect(unpacked(packed(cells))).toEqual(cells);
});

test('packed cells hash and compare as their texts do', () =>
  fc.assert(
    fc.property(column, column, (cells, others) => {
      const count = Math.min(cells.length, others.length);
      const [hashes, rows] = [new Int32Array(count).fill(5), Int32Array.from(cells.keys())];
      packed(cells).addHashes(0, count, hashes);
      packed(cells).keepEqual(rows, count, packed(others), 0);
      for (let row = 0; row < count; row++) {
        expect(hashes[row]).toBe(hashOf(cells[row] ?? '', 5));
        expect(rows[row]).toBe(cells[row] === others[row] ? row : -1);
      }
    }),
  ));

test('extracts load alike from packed columns, from arrays and from both', () => {
  const extract = fc.uniqueArray(fc.tuple(cell.filter(Boolean), fc.constantFrom(null, 'Natal', 'Belém')), {
    minLength: 1,
    selector: ([key]) => key,
  });
  const dimensionOf = (extracts, isPacked) => {
    const datasets = extracts.map((rows, day) => {
      const cellsOf = (place) => (isPacked(day) ? packed : Array.from)(rows.map((row) => row[place]));
      const columns = new Map(['id', 'city'].map((name, place) => [name, cellsOf(place)]));
      return [`d${day}`, { rowCount: rows.length, columns }];
    });
    const loads = datasets.map(([dataset], day) => ({ kind: 'full', at: `2026-03-0${day + 1}`, dataset }));
    const run = runOf({ key: ['id'], columns: [{ name: 'city' }], loads }, new Map(datasets));
    return finish(run.dimension(Infinity));
  };
  fc.assert(
    fc.property(fc.array(extract, { minLength: 2, maxLength: 4 }), (extracts) => {
      const expected = dimensionOf(extracts, () => false);
      expect(dimensionOf(extracts, () => true)).toEqual(expected);
      expect(dimensionOf(extracts, (day) => day % 2 === 0)).toEqual(expected);
    }),
  );
});

test('a character is whole wherever a piece of the file ends', () => {
  for (let shift = 0; shift < 8; shift++) {
    const text = `${'x'.repeat(shift)}${'é😀,'.repeat(20_000)}`;
    const spellings = [text, text.normalize('NFD')].map((each) => Buffer.from(each));
    for (const bytes of [...spellings, Buffer.from(`\ufeff${text.normalize('NFD')}`, 'utf16le')])
      expect(Buffer.from(finish(asUtf8(bytes))).toString() === text).toBe(true);
  }
});
