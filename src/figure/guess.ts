import { circle, group, label, target, type Marks } from './marks.ts';

export interface GuessMark {
  letter: string;
  label: string;
  chosen: boolean;
  choose?: () => void;
}

/** An option's letter on the figure, with the marks that show its claim. While it can be chosen, it is a button. */
export function guessBadge(
  { letter, label: words, chosen, choose }: GuessMark,
  x: number,
  y: number,
  claim?: Marks,
): Marks {
  return group(
    [
      claim,
      circle(x, y, 10, { fill: chosen ? 'ink' : 'paper', stroke: 'plum', width: chosen ? 3 : 2 }),
      label(x, y + 4.5, letter, { anchor: 'middle', bold: true, colour: chosen ? 'paper' : 'ink' }),
      target(x - 12, y - 12, 24, 24),
    ],
    {
      key: `guess-${letter}`,
      control: choose && { label: `${letter}: ${words}`, selected: chosen, pick: choose },
    },
  );
}

/** The line of a guessed level, or of the rival run. */
export const RIVAL_STROKE = { stroke: 'plum', width: 2, dash: '6 4' } as const;
