import { html, nothing } from 'lit';
import { fileButton, linkBox, saveJson, titleOf, troubleNote } from '../classroom/controls.ts';
import { freshId } from '../classroom/kept.ts';
import { ownLessons } from '../classroom/own-work.ts';
import { refusalText } from '../classroom/refusals.ts';
import { jsonIn } from '../classroom/saved.ts';
import { checkField, choiceField } from '../figure/fields.ts';
import { parseLesson, type Lesson } from '../player/lesson/schema.ts';
import type { View } from '../player/widget.ts';
import type { Desk } from './desk.ts';
import { draftOf } from './draft.ts';
import { faultsOf } from './faults.ts';
import { Form } from './form.ts';
import { captionsSection, goalSection, optionsSection, questionSection, skillsSection } from './sections.ts';
import { TEXT } from './text.ts';

const undoButton = (desk: Desk, { lang }: View) =>
  html`<button aria-disabled=${!desk.canUndo} @click=${() => desk.undo()}>${TEXT[lang].undo}</button>`;

/** The ways to begin, and the lessons already begun. */
function drawShelf(desk: Desk, view: View) {
  const { lang } = view;
  const t = TEXT[lang];
  const { widget } = desk.session;
  const open = async (file: File) => {
    try {
      const lesson = parseLesson(await jsonIn(file), widget.simulator);
      widget.simulator.parse(lesson.scenario);
      desk.edit(lesson, lang);
    } catch (error) {
      desk.refuse(error);
    }
  };
  const rows = ownLessons
    .entries()
    .filter(([, { scenario }]) => scenario.sim === widget.about.sim)
    .map(
      ([key, lesson]) =>
        html`<li>
          <button class="link" @click=${() => desk.edit(lesson, lang)}>${titleOf(lesson, lang)}</button>
          <button
            class="quiet"
            aria-label="${t.delete}: ${titleOf(lesson, lang)}"
            @click=${() => desk.delete(key)}
          >
            ×
          </button>
        </li>`,
    );
  const builtIn = desk.builtIn();
  const titles = Object.fromEntries(builtIn.map((lesson) => [lesson.id, titleOf(lesson, lang)]));
  const copy = (id: string) =>
    desk.edit({ ...builtIn.find((lesson) => lesson.id === id)!, id: `${id}-${freshId()}` }, lang);
  const begin = () => desk.begin(draftOf(widget, view));
  const start = desk.session.usesOwnData
    ? html`<p>${t.ownData}</p>`
    : html`<p>${t.invitation}</p>
        <p><button class="primary" @click=${begin}>${t.begin}</button></p>`;
  return html`${start}
    <p>${choiceField(t.copyBuiltIn, '', { '': t.copyBuiltIn, ...titles }, copy)}</p>
    <p>${fileButton(t.openFile, (file) => void open(file))}</p>
    ${
      rows.length > 0
        ? html`<h3>${t.yours}</h3>
            <ul class="shelf">
              ${rows}
            </ul>`
        : nothing
    }
    ${desk.canUndo ? html`<p>${undoButton(desk, view)}</p>` : nothing}`;
}

function sharing({ desk, view, lesson, t, widget }: Form) {
  const { lang } = view;
  const link = desk.link(lesson);
  return html`<p class="small">${t.shareHint}</p>
    <p class="row">
      <button @click=${() => saveJson(titleOf(lesson, lang), 'lesson', lesson)}>${t.save}</button>
      <a href="#/teach">${t.toClass}</a>
    </p>
    ${
      link === false
        ? html`<p class="problem">${t.tooLarge}</p>`
        : link && linkBox(t.link, `#/${widget.about.sim}?${link}`, lang, () => desk.redraw())
    }`;
}

const SECTIONS = {
  question: questionSection,
  options: optionsSection,
  captions: captionsSection,
  goal: goalSection,
  skills: skillsSection,
  share: sharing,
};

function drawDraft(desk: Desk, view: View, lesson: Lesson) {
  const form = new Form(desk, view, lesson);
  const { t } = form;
  const faults = faultsOf(lesson, (change) => form.outcome(change), t.faults);
  const sections = (Object.keys(SECTIONS) as (keyof typeof SECTIONS)[]).map((name) => {
    const open = name === desk.section;
    return html`<h3>
        <button aria-expanded=${open} @click=${() => desk.unfold(open ? undefined : name)}>
          ${t.sections[name]}
        </button>
      </h3>
      ${open ? html`<div class="stack section">${SECTIONS[name](form)}</div>` : nothing}`;
  });
  return html`<p class="row">
      <button class="primary" @click=${() => desk.preview(view.lang)}>${t.preview}</button>
      ${undoButton(desk, view)}
      <button @click=${() => desk.close()}>${t.close}</button>
    </p>
    ${
      faults.length > 0
        ? html`<details class="faults">
            <summary>${t.toDo} (${faults.length})</summary>
            <ul>
              ${faults.map((fault) => html`<li>${fault}</li>`)}
            </ul>
          </details>`
        : html`<p class="faults">${t.ready}</p>`
    }
    ${checkField(t.bothLanguages, desk.bilingual, (on) => desk.setBilingual(on))}
    <div class="sections">${sections}</div>`;
}

export function drawPanel(desk: Desk, view: View) {
  const { lang } = view;
  const { lesson, error, session } = desk;
  const body = lesson && !session.usesOwnData ? drawDraft(desk, view, lesson) : drawShelf(desk, view);
  desk.dropUnwantedRuns();
  return html`<div class="authoring stack">
    ${troubleNote(ownLessons, lang)}
    ${error === undefined ? nothing : html`<p class="problem" role="alert">${refusalText(error, lang, session.widget.inputRules)}</p>`}
    ${body}
  </div>`;
}
