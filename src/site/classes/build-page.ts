import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { parseWith } from '../../../sims/core/schema.ts';
import { checkLesson, MOST_LESSONS, type ClassPlan } from '../../classroom/class.ts';
import { fileButton, problemNote, titleOf, troubleNote, wordsField } from '../../classroom/controls.ts';
import { freshId } from '../../classroom/kept.ts';
import { ownClasses, ownLessons } from '../../classroom/own-work.ts';
import { refusal } from '../../classroom/refusals.ts';
import { jsonIn } from '../../classroom/saved.ts';
import { checkField } from '../../figure/fields.ts';
import { lessonSchema } from '../../player/lesson/schema.ts';
import { emblem } from '../emblems.ts';
import type { Page, PageMaker, Site, Stop } from '../site.ts';
import { noteAddress, queryFor } from './class-address.ts';
import { lessonLink, unfinishedNote } from './lesson-link.ts';
import { TEXT } from './text.ts';
import './classes.css';

type Item = ClassPlan['lessons'][number];

const BLANK: ClassPlan = { format: 1, kind: 'class', title: '', lessons: [] };

const nameOf = ({ simulator, lesson }: Stop) => `${simulator.sim}/${lesson.id}`;
/** An own lesson is still the same one after it has been edited. */
const identity = (lesson: Item['lesson']) =>
  typeof lesson === 'string' ? lesson : `own ${String(lesson.scenario.sim)} ${lesson.id}`;

/** Puts a class together. The shelf holds the only copy, so there is nothing unsaved to lose. */
class Builder implements Page {
  private error: unknown;
  private beforeRemoval: ClassPlan | undefined;

  constructor(
    private readonly site: Site,
    private readonly key: string,
    private readonly stops: Stop[],
  ) {}

  private get t() {
    return TEXT[this.site.lang];
  }

  private get plan(): ClassPlan {
    return ownClasses.get(this.key) ?? BLANK;
  }

  title(): string {
    return this.t.building;
  }

  draw() {
    const { t, plan } = this;
    const { lang } = this.site;
    const field = (name: 'title' | 'intro' | 'closing') =>
      wordsField(t[name], plan[name], lang, (words) => this.change({ [name]: words }));
    const finish = async () => location.assign(`#/class?${await queryFor(this.plan)}`);
    // Keyed, so that the focus moves with a lesson. A class from a file may hold one twice.
    const keys = plan.lessons.map(({ lesson }) => identity(lesson));
    const keyAt = (_: Item, index: number) => (keys.indexOf(keys[index]!) === index ? keys[index] : index);
    return html`<main class="page">
      <h1>${t.building}</h1>
      <p class="lead">${t.buildingLead}</p>
      ${troubleNote(ownClasses, lang)}
      <div class="builder">
        <section class="stack plan">
          <h2>${t.yourClass}</h2>
          ${field('title')} ${field('intro')}
          <ol class="stack">
            ${repeat(plan.lessons, keyAt, (item, index) => this.row(item, index))}
          </ol>
          ${field('closing')}
          <p class="row actions">
            <button class="primary" ?disabled=${plan.lessons.length === 0} @click=${finish}>
              ${t.finish}
            </button>
            ${this.beforeRemoval ? html`<button @click=${() => this.change(this.beforeRemoval!)}>${t.undo}</button>` : nothing}
            <span class="small" role="status"
              >${plan.lessons.length > 0 ? t.size(plan.lessons.length) : t.empty}</span
            >
          </p>
          ${problemNote(this.error, lang)}
        </section>
        ${this.catalogue()}
      </div>
    </main>`;
  }

  private change(fields: Partial<ClassPlan>): void {
    const before = this.plan;
    if (before === BLANK) noteAddress('build', `mine=${this.key}`);
    ownClasses.put(this.key, { ...before, ...fields });
    this.beforeRemoval =
      (fields.lessons ?? before.lessons).length < before.lessons.length ? before : undefined;
    this.error = undefined;
    this.site.redraw();
  }

  private refuse(error: unknown): void {
    this.error = error;
    this.site.redraw();
  }

  private add(lesson: Item['lesson']): void {
    const { lessons } = this.plan;
    if (lessons.length >= MOST_LESSONS) return this.refuse(new Error(this.t.full));
    this.change({ lessons: [...lessons, { lesson }] });
  }

  private async addFile(file: File): Promise<void> {
    const lesson = parseWith(lessonSchema, await jsonIn(file), 'lesson');
    await checkLesson(lesson, this.site.simulators);
    this.add(lesson);
  }

  private row(item: Item, index: number) {
    const { t } = this;
    const { lang } = this.site;
    const { lessons } = this.plan;
    const own = typeof item.lesson === 'string' ? undefined : item.lesson;
    const stop = this.stops.find((each) =>
      own ? each.simulator.sim === own.scenario.sim : nameOf(each) === item.lesson,
    );
    const lesson = own ?? stop?.lesson;
    const title = titleOf(lesson ?? { title: identity(item.lesson) }, lang);
    const edited = own && ownLessons.entries().findLast(([, each]) => identity(each) === identity(own))?.[1];
    const set = (fields: Partial<Item>) =>
      this.change({ lessons: lessons.with(index, { ...item, ...fields }) });
    const move = (name: 'up' | 'down', arrow: string, to: number) => {
      const act = ({ currentTarget }: Event) => {
        if (!lessons[to]) return;
        this.change({ lessons: lessons.with(index, lessons[to]).with(to, item) });
        (currentTarget as HTMLElement).focus();
      };
      return html`<button
        class="quiet"
        aria-label="${t[name]}: ${title}"
        aria-disabled=${!lessons[to]}
        @click=${act}
      >
        ${arrow}
      </button>`;
    };
    const remove = () => this.change({ lessons: lessons.toSpliced(index, 1) });
    return html`<li>
      <div class="item">
        <b
          >${index + 1}.
          ${stop && lesson ? lessonLink(this.site, { ...stop, lesson, builtIn: !own }, title) : title}</b
        >
        ${move('up', '↑', index - 1)}${move('down', '↓', index + 1)}
        <button class="quiet" aria-label="${t.remove}: ${title}" @click=${remove}>×</button>
      </div>
      ${unfinishedNote(own, lang)}
      ${
        edited && JSON.stringify(edited) !== JSON.stringify(own)
          ? html`<button class="link" @click=${() => set({ lesson: edited })}>${t.takeEdited}</button>`
          : nothing
      }
      <details>
        <summary class="small">${t.instructorNotes}${item.notes ? ' ✎' : ''}</summary>
        ${wordsField(t.notes, item.notes, lang, (notes) => set({ notes }))}
      </details>
    </li>`;
  }

  private catalogue() {
    const { t } = this;
    const { lang, simulators } = this.site;
    const { lessons } = this.plan;
    const tick = (title: string, lesson: Item['lesson']) => {
      const others = lessons.filter((item) => identity(item.lesson) !== identity(lesson));
      return checkField(title, others.length < lessons.length, (on) =>
        on ? this.add(lesson) : this.change({ lessons: others }),
      );
    };
    const group = (simulator: Stop['simulator']) =>
      html`<fieldset>
        <legend>${emblem(simulator.sim)}${simulator.title[lang]}</legend>
        ${this.stops.filter((stop) => stop.simulator === simulator).map((stop) => tick(titleOf(stop.lesson, lang), nameOf(stop)))}
      </fieldset>`;
    return html`<section class="stack catalogue">
      <h2>${t.catalogue}</h2>
      <fieldset>
        <legend>${t.ownLessons}</legend>
        ${ownLessons.entries().map(([, lesson]) => tick(titleOf(lesson, lang), lesson))}
        <p class="small">${t.ownLessonsHint}</p>
        <p>
          ${fileButton(t.addFile, (file) => void this.addFile(file).catch((error: unknown) => this.refuse(error)))}
        </p>
      </fieldset>
      ${simulators.map(group)}
    </section>`;
  }
}

export const page: PageMaker = async (site, query) => {
  const key = query.get('mine');
  if (key !== null && !ownClasses.get(key)) throw refusal('class', 'not-here');
  return new Builder(site, key ?? `k${freshId()}`, await site.syllabus());
};
