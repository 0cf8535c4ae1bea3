import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FORMATS } from '../../../src/figure/format.ts';
import { linear } from '../../../src/figure/scale.ts';

test.each(['en', 'pt'])('a number that is shown in %s reads back', (lang) => {
  const { number, parseNumber } = FORMATS[lang];
  fc.assert(
    fc.property(
      fc.integer(),
      (thousandths) => parseNumber(number(thousandths / 1000, 6)) === thousandths / 1000,
    ),
  );
});

test('the other decimal mark is taken only where it cannot be a thousands mark', () => {
  expect(['0.18', '1.5', '1.500', '1.500,5', 'abc'].map(FORMATS.pt.parseNumber)).toEqual([
    0.18,
    1.5,
    1500,
    1500.5,
    NaN,
  ]);
  expect(['0,180', '1,5', '1,500', ''].map(FORMATS.en.parseNumber)).toEqual([0.18, 1.5, 1500, NaN]);
});

test('only 100% itself reads 100%', () => {
  expect([100, 100.03, 99.96, 2.083, 250].map(FORMATS.en.percent)).toEqual([
    '100%',
    '100.03%',
    '99.96%',
    '2.1%',
    '250%',
  ]);
});

test('a scale with a bend inverts, upwards or downwards', () => {
  const scale = linear([0, 60, 600], [300, 200, 0]);
  expect([0, 30, 330, 870].map(scale)).toEqual([300, 250, 100, -100]);
  expect([350, 250, 100, -100].map(scale.invert)).toEqual([-30, 30, 330, 870]);
});
