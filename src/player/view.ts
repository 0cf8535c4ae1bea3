import { alignedStep } from '../../sims/core/run.ts';
import { finish } from '../../sims/core/task.ts';
import { FORMATS } from '../figure/format.ts';
import { wordsIn } from './lesson/wording.ts';
import { resolveStep } from './lesson/judge.ts';
import type { Session } from './session.ts';
import { TEXT } from './text.ts';
import type { Guess, View } from './widget.ts';

export const letterOf = (option: number): string => String.fromCharCode(65 + option);

/** Every option while the learner predicts; after that, the chosen one stays beside the truth. */
function guessesOf(session: Session, lang: View['lang']): Guess[] {
  const { lesson, run } = session;
  if (!lesson || lesson.phase === 'turn') return [];
  const { script, phase, choice } = lesson;
  const decidingScene = script.staging(0).scene;
  return script.lesson.predict.options.flatMap(({ label, claims: [claim], change }, option) => {
    const chosen = option === choice;
    if (!claim || change || run !== decidingScene.run || (phase !== 'predict' && !chosen)) return [];
    const step = resolveStep(run, claim.step ?? script.lesson.run.step);
    const choose = phase === 'predict' ? () => session.choose(option) : undefined;
    return [
      { letter: letterOf(option), label: wordsIn(lang, label), claim: { ...claim, step }, chosen, choose },
    ];
  });
}

type Setting = Pick<View, 'lang' | 'width' | 'height'> & Partial<Pick<View, 'editable' | 'compute' | 'step'>>;

/** The session as a widget sees it. The defaults suit a still picture. */
export function viewOf(
  session: Session,
  { lang, editable = false, compute, step = session.step, ...size }: Setting,
): View {
  const { ui, run, lesson } = session;
  const { scene, pinned, ghost } = session.bench!;
  const rival = pinned ?? ghost;
  return {
    ...scene,
    ...size,
    step,
    lang,
    formats: FORMATS[lang],
    ui,
    rival: rival && {
      ...rival,
      step: alignedStep(rival.run, run, step),
      label: pinned ? TEXT[lang].runA : TEXT[lang].before,
    },
    hideFuture: lesson?.phase === 'predict',
    pending: session.pending,
    guesses: guessesOf(session, lang),
    editable,
    edit: (scenario, options) => session.edit(scenario, options),
    seek: (to) => session.seek(to),
    setUi: (change) => session.setUi(change),
    compute: compute ?? ((_key, task) => ({ value: finish(task()) })),
  };
}
