import { css, html, nothing, type TemplateResult } from 'lit';
import { button, paragraph } from './controls.ts';
import { FORMATS } from './format.ts';
import type { Lang } from './language.ts';

export interface Row {
  cells: (string | TemplateResult)[];
  selected?: boolean;
  /** Makes the first cell a button, which links the row to the figure. */
  pick?: () => void;
}

export interface Table {
  title: string;
  /** A title that starts with `#` is that of a column of numbers, which aligns right. */
  columns: string[];
  rows: Row[];
  /** Say here what was left out: a table shows a bounded number of rows. */
  note?: string;
}

/** The note of a table that shows only some of its rows. */
export function leftOut(lang: Lang, shown: number, total: number): string | undefined {
  const [some, all] = [shown, total].map((count) => FORMATS[lang].number(count));
  return shown < total
    ? { en: `Showing ${some} of ${all}.`, pt: `Mostrando ${some} de ${all}.` }[lang]
    : undefined;
}

export function drawTable({ title, columns, rows, note }: Table): TemplateResult {
  const align = (column: number) => (columns[column]?.startsWith('#') ? 'number' : nothing);
  const drawRow = ({ cells: [first, ...rest], selected, pick }: Row) =>
    html`<tr aria-current=${selected ? 'true' : nothing}>
      <th scope="row" class=${align(0)}>${pick ? button(first, pick, 'link') : first}</th>
      ${rest.map((cell, index) => html`<td class=${align(index + 1)}>${cell}</td>`)}
    </tr>`;
  return html`<div class="table" role="group" tabindex="0" aria-label=${title}>
    <table>
      <caption>
        ${title}
      </caption>
      <thead>
        <tr>
          ${columns.map((name, column) => html`<th scope="col" class=${align(column)}>${name.replace(/^#/, '')}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(drawRow)}
      </tbody>
    </table>
    ${paragraph(note, 'small')}
  </div>`;
}

export const tableStyles = css`
  .table {
    overflow: auto;
    max-height: 100%;
    font-size: 14px;
    line-height: 20px;
  }
  table {
    width: 100%;
    border-spacing: 0;
  }
  caption {
    padding-block: 4px;
    font-weight: 700;
    text-align: start;
  }
  th,
  td {
    padding: 2px 4px;
    height: 24px;
    border-bottom: 1px solid var(--hairline);
    font-weight: 400;
    text-align: start;
  }
  thead th {
    position: sticky;
    top: 0;
    background: var(--paper);
    border-color: var(--rule);
    color: var(--soft);
    font-size: 13px;
    line-height: 16px;
    vertical-align: bottom;
  }
  :is(th, td).number {
    text-align: end;
  }
  td.number {
    white-space: nowrap;
  }
  tr[aria-current] > * {
    background: var(--well);
    font-weight: 700;
  }
`;
