import { isBlank } from '../classroom/own-work.ts';
import { holds, resolveStep, valueFor } from '../player/lesson/judge.ts';
import type { Change, Condition, Lesson } from '../player/lesson/schema.ts';
import { letterOf } from '../player/view.ts';
import type { Outcome } from './desk.ts';
import type { AuthorText } from './text.ts';

/** What stands between a draft and a lesson that can be taught, in the order of the form. */
export function faultsOf(
  lesson: Lesson,
  outcomeOf: (change?: Change) => Outcome,
  t: AuthorText['faults'],
): string[] {
  const { title, predict, run: decided, explain, turn } = lesson;
  /** Undefined while its run is not there. */
  const allHold = (conditions: Condition[], step: number, change?: Change) => {
    const { run } = outcomeOf(change);
    return run && conditions.every((condition) => holds(condition, run, step));
  };
  const unmeasured = (conditions: Condition[], change?: Change) => {
    const { run } = outcomeOf(change);
    return run && conditions.some((condition) => valueFor(condition, run, 0) === undefined);
  };
  const { run } = outcomeOf();
  const verdicts = predict.options.map(({ claims, change }) => allHold(claims, decided.step, change));
  const right = verdicts.flatMap((verdict, index) => (verdict ? letterOf(index) : []));
  const unlabelled = predict.options.flatMap(({ label }, index) => (isBlank(label) ? letterOf(index) : []));
  const givenAway =
    run &&
    predict.options.every(({ change }) => !change) &&
    resolveStep(run, predict.step ?? 0) >= resolveStep(run, decided.step);
  const faults = [
    isBlank(title) && t.title,
    isBlank(predict.text) && t.question,
    givenAway && t.givenAway,
    unlabelled.length > 0 && t.labels(unlabelled.join(', ')),
    verdicts.every((verdict) => verdict === false) && t.noneRight,
    right.length > 1 && t.severalRight(right.join(', ')),
    (predict.options.some(({ claims, change }) => unmeasured(claims, change)) ||
      (turn && unmeasured(turn.goal, turn.change))) &&
      t.unmeasured,
    explain.some(({ text }) => isBlank(text)) && t.caption,
    turn && isBlank(turn.text) && t.task,
    turn && allHold(turn.goal, -1, turn.change) && t.goalAlreadyMet,
    turn && allHold(turn.goal, -1, { ...turn.change, ...turn.solution }) === false && t.solutionFails,
  ];
  return faults.filter((fault) => typeof fault === 'string');
}
