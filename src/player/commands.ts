import { nextMoment, previousMoment, SPEEDS } from './playback.ts';
import type { Session } from './session.ts';

export interface Command {
  run: () => void;
  enabled: boolean;
  pressed?: boolean;
}

/** What the transport's buttons and their keys do. */
export function commandsOf(session: Session, editable: boolean) {
  const { run, step, lastStep, ui, lesson } = session;
  const bench = session.bench!;
  const command = (act: () => void, enabled = true, pressed?: boolean): Command => ({
    run: act,
    enabled,
    pressed,
  });
  const seek = (to: number) =>
    command(() => session.seek(to), to < step ? to >= 0 : step < lastStep && to > step);
  const whilePresenting = (move: Command) => ({ ...move, enabled: move.enabled && session.presenting });
  const changeSpeed = (by: number) => {
    const speed = SPEEDS[SPEEDS.indexOf(session.playback.speed) + by];
    return command(() => speed && session.playback.setSpeed(speed));
  };
  const compare = () => {
    const comparing = bench.pinned !== undefined;
    session.pin(comparing ? undefined : (bench.ghost ?? bench.scene));
    session.setUi({ panel: comparing ? undefined : 'compare' });
  };
  return {
    start: seek(0),
    previousMoment: seek(previousMoment(run, step) ?? 0),
    back: seek(step - 1),
    play: command(() => session.togglePlay()),
    forward: seek(step + 1),
    nextMoment: seek(nextMoment(run, step) ?? lastStep),
    end: seek(lastStep),
    slower: changeSpeed(-1),
    faster: changeSpeed(1),
    undo: command(() => session.travel('past'), editable && bench.past.length > 0),
    redo: command(() => session.travel('undone'), editable && bench.undone.length > 0),
    table: command(() => session.setUi({ table: ui.table ? undefined : 'on' }), true, Boolean(ui.table)),
    compare: command(compare, editable, bench.pinned !== undefined),
    reset: command(() => session.reset()),
    share: command(() => session.openDialog('share'), !session.nested),
    help: command(() => session.openDialog('help')),
    present: command(() => session.present(!session.presenting), true, session.presenting),
    leave: command(
      () => (session.presenting ? session.present(false) : session.setUi({ table: undefined })),
      session.presenting || !!ui.table,
    ),
    nextBeat: lesson
      ? command(() => session.goToBeat(lesson.beat + 1), lesson.beat < lesson.script.phases.length - 1)
      : whilePresenting(seek(nextMoment(run, step) ?? lastStep)),
    previousBeat: lesson
      ? command(() => session.goToBeat(lesson.beat - 1), lesson.beat > 0)
      : whilePresenting(seek(previousMoment(run, step) ?? 0)),
  };
}

export type CommandName = keyof ReturnType<typeof commandsOf>;

const KEYS: Record<string, CommandName> = {
  ' ': 'play',
  '.': 'play',
  ArrowLeft: 'back',
  ArrowRight: 'forward',
  'Shift+ArrowLeft': 'previousMoment',
  'Shift+ArrowRight': 'nextMoment',
  Home: 'start',
  End: 'end',
  '-': 'slower',
  '+': 'faster',
  '=': 'faster',
  PageDown: 'nextBeat',
  PageUp: 'previousBeat',
  'Ctrl+z': 'undo',
  'Ctrl+y': 'redo',
  'Ctrl+Shift+z': 'redo',
  r: 'reset',
  t: 'table',
  c: 'compare',
  p: 'present',
  Escape: 'leave',
  '?': 'help',
};

/** Whether the focused control has its own use for this key. */
export function ownsKey({ key, target }: KeyboardEvent): boolean {
  const is = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  // A clicker must work wherever the focus was left.
  if (key.startsWith('Page') && !is('dialog')) return false;
  if (is('textarea, select, dialog, input:not([type=range], [type=radio], [type=checkbox])')) return true;
  if (key === ' ') return is('button, summary, input:not([type=range])');
  const ownsArrows = is('input[type=radio], [role=tab], .table, pre') || (is('input') && !is('.scrubber'));
  return ownsArrows && /^(Arrow|Home|End)/.test(key);
}

export function commandFor({
  key,
  shiftKey,
  ctrlKey,
  metaKey,
  altKey,
}: KeyboardEvent): CommandName | undefined {
  if (altKey) return undefined;
  const name = key.length === 1 ? key.toLowerCase() : key;
  const control = ctrlKey || metaKey ? 'Ctrl+' : '';
  return (shiftKey ? KEYS[`${control}Shift+${name}`] : undefined) ?? KEYS[control + name];
}
