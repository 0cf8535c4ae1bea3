import type { Run } from '../../sims/core/run.ts';
import { ownLessons } from '../classroom/own-work.ts';
import type { Lang } from '../figure/language.ts';
import { resolveStep } from '../player/lesson/judge.ts';
import type { Change, Lesson } from '../player/lesson/schema.ts';
import { changed } from '../player/lesson/script.ts';
import { encodeState } from '../player/link.ts';
import type { Session } from '../player/session.ts';
import { remember, remembered } from '../player/storage.ts';
import type { View } from '../player/widget.ts';
import { sceneOf } from '../player/workbench.ts';
import { changeBetween, identityOf, PANEL, pickedIn, type Staged } from './draft.ts';

const UNDO_DEPTH = 100;

/** A run, or why there is none yet. */
export type Outcome =
  { run: Run; error?: undefined; busy?: undefined } | { run?: undefined; error?: unknown; busy?: unknown };

/** One player's lesson in the making. The shelf holds the only copy, so there is nothing unsaved to lose. */
export class Desk {
  error: unknown;
  /** The part of the form that is unfolded. */
  section: string | undefined = 'question';
  /** Whether the form has a field for each language. Until the author says, it has if the title is in both. */
  private showsBoth: boolean | undefined;
  private key: string;
  /** The key of a draft that has had no change since it was begun. */
  private untouched: string | undefined;
  private syllabus: Lesson[] | undefined;
  private readonly links = new WeakMap<Lesson, string | false | undefined>();
  private past: { key: string; lesson: Lesson; gesture?: string }[] = [];
  private runs = new Map<string, Outcome>();
  private wanted = new Map<string, Outcome>();

  constructor(readonly session: Session) {
    this.key = remembered(this.bookmark) ?? '';
  }

  private get bookmark(): string {
    return `writing.${this.session.widget.about.sim}`;
  }

  get lesson(): Lesson | undefined {
    return ownLessons.get(this.key);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get bilingual(): boolean {
    return this.showsBoth ?? typeof this.lesson?.title === 'object';
  }

  setBilingual(on: boolean): void {
    this.showsBoth = on;
    this.redraw();
  }

  redraw(): void {
    this.session.setUi({});
  }

  unfold(section: string | undefined): void {
    this.section = section;
    this.redraw();
  }

  refuse(error: unknown): void {
    this.error = error;
    this.redraw();
  }

  /** Empty until they have loaded. */
  builtIn(): Lesson[] {
    if (!this.syllabus)
      this.whenReady(this.session.widget.lessons().then((lessons) => (this.syllabus = lessons)));
    return (this.syllabus ??= []);
  }

  /** The query of a link to it, once that is packed, or false if it is too large for one. */
  link(lesson: Lesson): string | false | undefined {
    if (!this.links.has(lesson)) {
      this.links.set(lesson, undefined);
      const packing = encodeState({ lesson }).catch(() => false as const);
      this.whenReady(packing.then((query) => this.links.set(lesson, query)));
    }
    return this.links.get(lesson);
  }

  begin(draft: Lesson): void {
    this.attempt(() => this.turnTo((this.untouched = ownLessons.adopt(draft))));
  }

  /** Goes back to the list. A draft that was only looked at is not kept. */
  close(): void {
    if (this.untouched === this.key) ownLessons.put(this.key, undefined);
    this.turnTo('');
  }

  private turnTo(key: string): void {
    remember(this.bookmark, (this.key = key));
    [this.error, this.past, this.section, this.showsBoth] = [undefined, [], 'question', undefined];
    this.redraw();
  }

  /** Puts a lesson's scenario in the sandbox, ready to edit the lesson. The player can undo that. */
  edit(lesson: Lesson, lang: Lang): void {
    const { session } = this;
    if (session.endPreview()) return;
    const key = ownLessons.adopt(lesson);
    if (key !== this.key) this.turnTo(key);
    const { scenario, run } = lesson;
    const ui = { ...run.ui, panel: PANEL };
    if (session.lesson)
      return void session.open({ scenario, step: run.step < 0 ? Infinity : run.step, ui }, lang);
    const step = (shown: Run) => resolveStep(shown, run.step);
    session.edit(scenario, { step, ui, datasets: new Map(), afresh: true });
  }

  preview(lang: Lang): void {
    void this.session.preview(this.lesson, lang);
  }

  /** `revise` changes a copy. Changes that share a gesture, such as typing in one field, are one undo. */
  change(revise: (lesson: Lesson) => unknown, gesture?: string): void {
    const before = this.lesson;
    if (!before) return this.redraw();
    const { scenario, ...rest } = before;
    const lesson = { ...structuredClone(rest), scenario };
    this.attempt(() => {
      revise(lesson);
      ownLessons.put(this.key, lesson);
      this.untouched = undefined;
      if (gesture === undefined || gesture !== this.past.at(-1)?.gesture)
        this.keepForUndo(this.key, before, gesture);
    });
  }

  delete(key: string): void {
    this.keepForUndo(key, ownLessons.get(key)!);
    this.attempt(() => ownLessons.put(key, undefined));
  }

  undo(): void {
    const last = this.past.pop();
    if (last) this.attempt(() => ownLessons.put(last.key, last.lesson));
  }

  private attempt(act: () => void): void {
    this.error = undefined;
    try {
      act();
    } catch (error) {
      this.error = error;
    }
    this.redraw();
  }

  /** The sandbox as a beat of the lesson. */
  staged({ scenario }: Lesson): Staged {
    const { step, ui, bench } = this.session;
    return {
      step,
      change: changeBetween(scenario, bench!.scene.scenario),
      rival: bench!.pinned && (changeBetween(scenario, bench!.pinned.scenario) ?? {}),
      ui: pickedIn(ui),
    };
  }

  /** Puts a beat of the lesson in the sandbox. It is an edit, so the player can undo it. */
  show({ scenario, run }: Lesson, { step = run.step, change, ui }: Staged): void {
    const options = { step: (shown: Run) => resolveStep(shown, step), ui: { ...ui, panel: PANEL } };
    this.session.edit(changed(scenario, change), options);
  }

  /** The lesson's scenario with `change` made, run. It outlasts edits of the sandbox, unlike what `view.compute` keeps. */
  outcome(view: View, { scenario }: Lesson, change?: Change): Outcome {
    const key = `${identityOf(scenario)} ${JSON.stringify(change ?? {})}`;
    const outcome =
      this.wanted.get(key) ?? this.runs.get(key) ?? this.start(view, key, changed(scenario, change));
    if (!outcome.busy) this.wanted.set(key, outcome);
    return outcome;
  }

  /** Call after each drawing. */
  dropUnwantedRuns(): void {
    [this.runs, this.wanted] = [this.wanted, new Map<string, Outcome>()];
  }

  private start(view: View, key: string, scenario: Change): Outcome {
    if (!changeBetween(scenario, view.scenario)) return { run: view.run };
    const { simulator } = this.session.widget;
    const { value, busy } = view.compute(key, function* () {
      try {
        return { run: (yield* sceneOf(simulator, simulator.parse(scenario))).run };
      } catch (error) {
        return { error };
      }
    });
    return value ?? { busy };
  }

  private whenReady(work: Promise<unknown>): void {
    work.then(
      () => this.redraw(),
      (error: unknown) => this.refuse(error),
    );
  }

  private keepForUndo(key: string, lesson: Lesson, gesture?: string): void {
    if (this.past.push({ key, lesson, gesture }) > UNDO_DEPTH) this.past.shift();
  }
}
