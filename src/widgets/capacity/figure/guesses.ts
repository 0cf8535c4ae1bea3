import { guessBadge, RIVAL_STROKE } from '../../../figure/guess.ts';
import { line } from '../../../figure/marks.ts';
import type { Guess } from '../../../player/widget.ts';
import type { TimeScale } from './time-scale.ts';

/** A guessed amount: a level from the time that it is about. Neighbours differ in length, so their badges stay apart. */
export function levelGuess(time: TimeScale, guess: Guess, order: number, y: number) {
  const fromX = Math.min(time.x(guess.claim.step), time.right - 160);
  const x = fromX + 150 - (order % 2) * 40;
  return { x, y, fromX, marks: guessBadge(guess, x, y, line(fromX, y, x, y, RIVAL_STROKE)) };
}

/** A guessed wait: a post at the time when it would end. */
export function waitGuess(time: TimeScale, guess: Guess, endMs: number, y: number, bottom: number) {
  const x = Math.min(time.right, time.xAt(endMs));
  return { x, y, fromX: x, marks: guessBadge(guess, x, y, line(x, y, x, bottom, RIVAL_STROKE)) };
}
