import { html, nothing } from 'lit';
import type { Run } from '../../sims/core/run.ts';
import { typedIn, wordsField } from '../classroom/controls.ts';
import { refusalText } from '../classroom/refusals.ts';
import type { Lang } from '../figure/language.ts';
import { filled, resolveStep, type Reading } from '../player/lesson/judge.ts';
import type { Change, Lesson } from '../player/lesson/schema.ts';
import { wordsIn, type Wording } from '../player/lesson/wording.ts';
import type { View, Widget } from '../player/widget.ts';
import type { Desk, Outcome } from './desk.ts';
import { TEXT } from './text.ts';

/** Finds a part of a lesson, in the draft to show it and in a copy to change it. */
export type Place<Part> = (lesson: Lesson) => Part;

/** What every part of the form draws from, for one drawing. */
export class Form {
  readonly t;
  readonly widget: Widget;

  constructor(
    readonly desk: Desk,
    readonly view: View,
    readonly lesson: Lesson,
  ) {
    this.t = TEXT[view.lang];
    this.widget = desk.session.widget;
  }

  outcome(change?: Change): Outcome {
    return this.desk.outcome(this.view, this.lesson, change);
  }

  /** Its progress or its fault, where an outcome has no run. */
  pending({ busy, error }: Outcome) {
    if (error === undefined) return busy ?? nothing;
    return html`<p class="problem">${refusalText(error, this.view.lang, this.widget.inputRules)}</p>`;
  }

  position(run: Run | undefined, step: number): string {
    return run ? this.widget.position(run, resolveStep(run, step), this.view.lang) : '…';
  }

  /** Each measure's label, in alphabetical order. */
  measures(): Record<string, string> {
    const { lang } = this.view;
    const labels = Object.entries(this.widget.measures).map(
      ([name, { label }]) => [name, label[lang]] as const,
    );
    return Object.fromEntries(labels.sort((a, b) => a[1].localeCompare(b[1], lang)));
  }

  button(text: string, revise: (lesson: Lesson) => unknown, name?: string) {
    return html`<button
      aria-label=${name ? `${text}: ${name}` : nothing}
      @click=${() => this.desk.change(revise)}
    >
      ${text}
    </button>`;
  }

  /** Given a `reading`, it offers that run's numbers and shows the words with them filled in. */
  words<Key extends string>(
    name: string,
    place: Place<{ [key in Key]?: Wording }>,
    key: Key,
    reading?: Reading,
  ) {
    const { lang } = this.view;
    const words = place(this.lesson)[key];
    const set = (gesture: string) => (next: Wording) =>
      this.desk.change((lesson) => (place(lesson)[key] = next), gesture);
    if (!this.desk.bilingual) return this.field(name, words, lang, set(name), reading);
    const both = { en: wordsIn('en', words ?? ''), pt: wordsIn('pt', words ?? '') };
    const other = lang === 'en' ? 'pt' : 'en';
    const translation = `${name} (${this.t.languages[other]})`;
    return [
      this.field(name, both, lang, set(name), reading),
      this.field(translation, both, other, set(translation), reading),
    ];
  }

  private field(
    name: string,
    words: Wording | undefined,
    lang: Lang,
    set: (words: Wording) => void,
    reading?: Reading,
  ) {
    const field = wordsField(name, words, lang, set);
    if (!reading) return field;
    const text = wordsIn(lang, words ?? '');
    const insert = (event: Event) => {
      const select = event.target as HTMLSelectElement;
      const area = select.closest('.numbered')!.querySelector('textarea')!;
      area.setRangeText(`{${typedIn(event)}}`, area.selectionStart, area.selectionEnd, 'end');
      select.value = '';
      area.dispatchEvent(new Event('input'));
      area.focus();
    };
    const shown = filled(text, this.widget, reading, lang);
    return html`<div class="numbered">
      ${field}
      <select class="small" aria-label="${this.t.insertNumber}: ${name}" @change=${insert}>
        <option value="">${this.t.insertNumber}</option>
        ${Object.entries(this.measures()).map(([measure, label]) => html`<option value=${measure}>${label}</option>`)}
      </select>
      ${shown === text ? nothing : html`<p class="small">${this.t.reads} ${shown}</p>`}
    </div>`;
  }
}
