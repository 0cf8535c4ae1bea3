import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { ref } from 'lit/directives/ref.js';
import type { Lang, Localized } from '../../figure/language.ts';
import { drawTable } from '../../figure/table.ts';
import type { View } from '../../player/widget.ts';
import type { Imported, Importer, SourceFile } from '../importer.ts';
import type { Desk } from './desk.ts';
import { drawStatus, pickButton } from './parts.ts';
import { filesPasted } from './picking.ts';
import { drawReview } from './review.ts';
import { samplesOf } from './samples.ts';
import { TEXT } from './text.ts';

const MOST_NAMES = 4;

function namesOf(files: readonly SourceFile[], lang: Lang): string {
  const names = [...new Set(files.map(({ path }) => path.split('/')[0]))];
  const more = names.length > MOST_NAMES ? ` ${TEXT[lang].more(names.length - MOST_NAMES)}` : '';
  return names.slice(0, MOST_NAMES).join(', ') + more;
}

/** A line may not end inside a date or a unit. */
const unbroken = (sentence: string) =>
  sentence
    .split(/(\d{4}-\d\d-\d\d|CU-s)/)
    .map((piece, index) => (index % 2 ? html`<span class="whole">${piece}</span>` : piece));

let slowReports = 0;
const slowKeys = new WeakMap<Imported, string>();

function drawReport(imported: Imported, view: View) {
  const { found, unknown, tables, slowTables } = imported.report;
  const { lang } = view;
  const list = (title: string, sentences: Localized[]) =>
    sentences.length === 0
      ? nothing
      : html`<div class="findings">
          <h3>${title}</h3>
          <ul>
            ${sentences.map((sentence) => html`<li>${unbroken(sentence[lang])}</li>`)}
          </ul>
        </div>`;
  if (!slowKeys.has(imported)) slowKeys.set(imported, `report ${++slowReports}`);
  const slow = slowTables && view.compute(slowKeys.get(imported)!, slowTables);
  return [
    list(TEXT[lang].found, found),
    tables?.(lang).map(drawTable),
    slow?.busy ?? slow?.value?.(lang).map(drawTable),
    list(TEXT[lang].unknown, unknown),
  ];
}

function drawInvitation(desk: Desk, { takesFolders, samples = [] }: Importer, lang: Lang) {
  const t = TEXT[lang];
  const isFirst = !desk.accepted;
  // On a phone there is nowhere else to paste.
  const pasted = ({ target }: Event) => {
    const files = filesPasted((target as HTMLTextAreaElement).value);
    (target as HTMLTextAreaElement).value = '';
    if (files) desk.take(files);
  };
  return html`<div class="tray stack">
      <p class="row">
        ${takesFolders ? pickButton(desk, t.pickFolder, { folder: true, primary: isFirst }) : nothing}
        ${pickButton(desk, isFirst ? t.pick : t.pickOthers, { primary: isFirst && !takesFolders })}
        ${takesFolders ? nothing : html`<textarea rows="1" aria-label=${t.paste} placeholder=${t.paste} @input=${pasted}></textarea>`}
      </p>
      <p class="small">${takesFolders ? t.dropFolder : t.drop} ${t.stays}</p>
    </div>
    <div class="samples">
      <p class="small">${t.samples}</p>
      ${[...samplesOf(desk.sim), ...samples].map(
        ({ label, files, answers }) =>
          html`<button class="link" @click=${() => desk.take(files(), answers)}>${label[lang]}</button>`,
      )}
    </div>`;
}

/** The button that began an import may lie far down the panel. */
const showTop = (top?: Element) => queueMicrotask(() => top?.scrollIntoView({ block: 'nearest' }));

/** The invitation to bring files; after an import, its report comes first. */
export function drawTab(desk: Desk, view: View) {
  const { readers, accepted, draft } = desk;
  const { lang } = view;
  const status = draft ? nothing : drawStatus(desk, lang);
  if (!readers) return status;
  const { importer, panel } = readers;
  const exports = (importer.exports ?? [])
    .filter(({ needsImport }) => !needsImport || accepted?.imported.scenario)
    // After a mere check, the stage still shows a dimension that is not the user's.
    .filter(() => !accepted || accepted.imported.scenario)
    .map((file) => html`<button @click=${() => desk.save(file, view)}>${file.label[lang]}</button>`);
  if (accepted)
    exports.unshift(html`<button @click=${() => desk.saveReport(lang)}>${TEXT[lang].saveReport}</button>`);
  const exporting = exports.length > 0 ? html`<p class="row">${exports}</p>` : nothing;
  const own = panel?.(view, accepted?.imported);
  const invitation = drawInvitation(desk, importer, lang);
  const review = draft ? drawReview(desk, draft, lang) : nothing;
  if (!accepted)
    return html`${status}
      <p>${importer.wants[lang]}</p>
      ${invitation}${exporting}${own}${review}`;
  const { previews, questions } = accepted.outcome!;
  return html`${status}
  ${keyed(
    accepted,
    html`<p class="small sources" ${ref(showTop)}>
      ${namesOf(accepted.files, lang)}
      ${previews.length + questions.length > 0 ? html`<button class="link" @click=${() => desk.review()}>${TEXT[lang].review}</button>` : nothing}
    </p>`,
  )}
  ${accepted.imported.scenario ? nothing : html`<p class="small">${TEXT[lang].notShown}</p>`}
  ${drawReport(accepted.imported, view)}${exporting}${own}${invitation}${review}`;
}
