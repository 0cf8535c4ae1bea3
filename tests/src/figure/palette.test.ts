import {
  converter,
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  wcagContrast,
} from 'culori';
import { describe, expect, test } from 'vitest';
import { PALETTES } from '../../../src/figure/palette.ts';

const HUES = ['water', 'reed', 'amber', 'brick', 'plum'];

// Machado's matrices are defined on linear light, and culori applies them to whatever it is given as RGB.
const onLinearLight = (filter) => (colour) => ({
  ...filter({ ...converter('lrgb')(colour), mode: 'rgb' }),
  mode: 'lrgb',
});
const clamped = ({ r, g, b, mode }) => ({
  mode,
  ...Object.fromEntries(
    Object.entries({ r, g, b }).map(([key, value]) => [key, Math.max(0, Math.min(1, value))]),
  ),
});
const VISIONS = [
  converter('lrgb'),
  ...[filterDeficiencyProt, filterDeficiencyDeuter, filterDeficiencyTrit].map((filter) =>
    onLinearLight(filter(1)),
  ),
];

describe.each(Object.entries(PALETTES))('%s', (_, palette) => {
  const leastContrast = (names) =>
    Math.min(
      ...names.flatMap((name) =>
        ['paper', 'well'].map((ground) => wcagContrast(palette[name], palette[ground])),
      ),
    );

  test('text has 4.5:1 on both grounds, and marks 3:1', () => {
    expect(leastContrast(['ink', 'soft'])).toBeGreaterThanOrEqual(4.5);
    expect(leastContrast(['rule', ...HUES])).toBeGreaterThanOrEqual(3);
  });

  test('the five hues stay apart for every kind of colour vision', () => {
    const distances = VISIONS.flatMap((see) =>
      HUES.flatMap((a, index) =>
        HUES.slice(index + 1).map((b) =>
          differenceCiede2000()(clamped(see(palette[a])), clamped(see(palette[b]))),
        ),
      ),
    );
    expect(Math.min(...distances)).toBeGreaterThan(18);
  });
});
