import { groups } from 'd3-array';
import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { choiceField, fieldRow, textField } from '../../figure/fields.ts';
import { FORMATS } from '../../figure/format.ts';
import type { Lang } from '../../figure/language.ts';
import type { Preview, Question } from '../importer.ts';
import type { Desk, Draft } from './desk.ts';
import { drawStatus, pickButton } from './parts.ts';
import { TEXT } from './text.ts';

const SHOWN = { previews: 12, files: 12, columns: 30, questions: 14 };

function drawPreview({ name, kind, columns, rows, rowCount, skipped, skippedCount }: Preview, lang: Lang) {
  const t = TEXT[lang];
  const { number } = FORMATS[lang];
  const used = [...columns.keys()].filter((column) => columns[column]!.role);
  // The columns in use come first, as a wide export would hide them.
  const unused = [...columns.keys()].filter((column) => !columns[column]!.role);
  const shown = [...used, ...unused].slice(0, Math.max(used.length, SHOWN.columns));
  const shade = (column: number) => (columns[column]!.role ? nothing : 'unused');
  const heading = (column: number) =>
    html`<th scope="col" class=${shade(column)}>
      <b>${columns[column]!.role?.[lang]}</b>${columns[column]!.name}
    </th>`;
  const drawRow = (cells: string[]) =>
    html`<tr>
      ${shown.map((column) => html`<td class=${shade(column)}>${cells[column]}</td>`)}
    </tr>`;
  const drawSkipped = ({ row, text, reason }: Preview['skipped'][number]) =>
    html`<li>${t.row} ${row}, ${reason[lang]}${text ? html`: <q>${text}</q>` : nothing}</li>`;
  return html`<div class="preview">
    <h3>
      ${name} <span class="small">${[kind[lang], t.rows(number(rowCount))].filter(Boolean).join(' · ')}</span>
    </h3>
    <div class="table" role="group" tabindex="0" aria-label=${name}>
      <table>
        <thead>
          <tr>
            ${shown.map(heading)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(drawRow)}
        </tbody>
      </table>
    </div>
    ${
      skippedCount === 0
        ? nothing
        : html`<details class="skipped" open>
            <summary>${t.skipped(number(skippedCount))}</summary>
            <ul class="small">
              ${skipped.map(drawSkipped)}
              ${skippedCount > skipped.length ? html`<li>${t.more(skippedCount - skipped.length)}</li>` : nothing}
            </ul>
          </details>`
    }
  </div>`;
}

function drawQuestion(desk: Desk, { id, label, options, answer, why }: Question, lang: Lang) {
  const change = (value: string) => desk.answer(id, value);
  // A list that starts with numbers would be reordered if it were an object's keys, so each option goes by its place.
  const field = (name: string) =>
    options.length === 0
      ? textField(name, answer ?? '', change, '2026-03-31')
      : choiceField(
          name,
          `#${options.findIndex(({ value }) => value === answer)}`,
          Object.fromEntries([
            ...(answer === undefined ? [['#-1', TEXT[lang].choose] as const] : []),
            ...options.map((option, index) => [`#${index}`, option.label[lang]] as const),
          ]),
          (place) => change(options[Number(place.slice(1))]!.value),
        );
  return html`<div class="question ${answer === undefined ? 'open' : ''}">
    ${fieldRow(label[lang], field)}${why ? html`<p class="small">${why[lang]}</p>` : nothing}
  </div>`;
}

function drawQuestions(desk: Desk, questions: Question[], lang: Lang) {
  const isOpen = ({ answer }: Question) => answer === undefined;
  return repeat(
    groups(questions, ({ group }) => group?.[lang] ?? ''),
    ([title]) => title,
    ([title, own]) => {
      const fields = repeat(
        own,
        ({ id }) => id,
        (question) => drawQuestion(desk, question, lang),
      );
      if (title && own.length > SHOWN.questions && !own.some(isOpen))
        return html`<details>
          <summary><b>${title}</b> (${own.length})</summary>
          ${fields}
        </details>`;
      return html`<div>${title ? html`<h3>${title}</h3>` : nothing}${fields}</div>`;
    },
  );
}

function drawFiles(desk: Desk, { files }: Draft, lang: Lang) {
  // A few files are listed one by one, and many by the folder that brought them.
  const isMany = files.length > SHOWN.files;
  const chips = groups(files, ({ path }) => (isMany ? path.replace(/\/.*/, '/') : path));
  const chip = ([path, own]: (typeof chips)[number]) => {
    const name = isMany ? path : path.split('/').at(-1)!;
    return html`<button aria-label=${TEXT[lang].remove(name)} @click=${() => desk.remove(own)}>
      ${name}${own.length > 1 ? ` (${FORMATS[lang].number(own.length)})` : ''} ×
    </button>`;
  };
  // The newest is the likeliest to be a mistake.
  return html`<p class="row chosen">
    ${chips.length > SHOWN.files ? html`<span class="small">+${chips.length - SHOWN.files}</span>` : nothing}
    ${chips.slice(-SHOWN.files).map(chip)} ${pickButton(desk, TEXT[lang].add)}
  </p>`;
}

/** It can open only once it is in the page. */
const openModal = (dialog?: Element) =>
  queueMicrotask(
    () => dialog instanceof HTMLDialogElement && dialog.isConnected && !dialog.open && dialog.showModal(),
  );

const showOpenQuestion = (event: Event) =>
  (event.target as Element).closest('dialog')!.querySelector<HTMLElement>('.question.open .field')?.focus();

/** The files as they were understood, beside the choices that are the user's. */
export function drawReview(desk: Desk, draft: Draft, lang: Lang) {
  const t = TEXT[lang];
  const { previews = [], questions = [], imported, refusal } = draft.outcome ?? {};
  const open = questions.filter(({ answer }) => answer === undefined).length;
  const status = drawStatus(desk, lang, desk.error ?? refusal);
  const verdict =
    open > 0
      ? html`<p role="status">
          <button class="link" @click=${showOpenQuestion}>${t.needsAnswers(open)}</button>
        </p>`
      : html`<p role="status">
          ${imported?.report.found.slice(0, 2).map((sentence) => `${sentence[lang]} `)}
        </p>`;
  const isReady = imported !== undefined && desk.progress === undefined;
  const close = ({ target, currentTarget }: Event) => target === currentTarget && desk.close();
  return html`<dialog class="review" aria-label=${t.reviewing} ${ref(openModal)} @close=${close}>
    <div class="stack">
      <h2 tabindex="-1" autofocus>${t.reviewing}</h2>
      ${drawFiles(desk, draft, lang)}
    </div>
    <div class="understood">
      ${questions.length > 0 ? html`<div class="questions stack">${drawQuestions(desk, questions, lang)}</div>` : nothing}
      <div class="previews stack">
        ${previews.slice(0, SHOWN.previews).map((preview) => drawPreview(preview, lang))}
        ${previews.length > SHOWN.previews ? html`<p class="small">${t.more(previews.length - SHOWN.previews)}</p>` : nothing}
      </div>
    </div>
    <div class="review-end row">
      ${status === nothing ? verdict : status}
      ${desk.progress === undefined ? html`<button @click=${() => desk.close()}>${t.cancel}</button>` : nothing}
      <button class="primary" aria-disabled=${!isReady} @click=${() => isReady && desk.accept()}>
        ${imported && !imported.scenario ? t.showReport : t.replay}
      </button>
    </div>
  </dialog>`;
}
