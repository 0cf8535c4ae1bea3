import { css, html, nothing, type TemplateResult } from 'lit';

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

export function drawTable({ title, columns, rows, note }: Table): TemplateResult {
  const align = (column: number) => (columns[column]?.startsWith('#') ? 'number' : nothing);
  const drawRow = ({ cells: [first, ...rest], selected, pick }: Row) =>
    html`<tr aria-current=${selected ? 'true' : nothing}>
      <th scope="row" class=${align(0)}>
        ${pick ? html`<button class="link" @click=${pick}>${first}</button>` : first}
      </th>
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
    ${note ? html`<p class="small">${note}</p>` : nothing}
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
    border-collapse: collapse;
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
