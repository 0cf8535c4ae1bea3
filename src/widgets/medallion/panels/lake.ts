import { html, nothing } from 'lit';
import {
  absolutePath,
  filesOf,
  LAKEHOUSES,
  locate,
  pathProblem,
  schemaOf,
  SILVER_SALES,
} from '../../../../sims/medallion/index.ts';
import { choiceField, fieldRow, textField } from '../../../figure/fields.ts';
import { drawTable } from '../../../figure/table.ts';
import { setter } from '../edits.ts';
import type { MedallionPanel } from '../look.ts';
import { TEXT } from '../text.ts';

const MOST_FILES = 6;

/** The paths, where they lead, and the files' inferred schema beside the declared one. */
export const lakePanel: MedallionPanel = {
  id: 'lake',
  title: { en: 'OneLake', pt: 'OneLake' },
  render(view) {
    const { run, step, scenario, formats, editable } = view;
    const [t, set, { lake }] = [TEXT[view.lang], setter(view, 'lake'), run.at(step)];
    const place = locate(scenario.lake.readFrom, scenario.lake.defaultLakehouse);
    const problem = pathProblem(lake, scenario.lake);
    const declared = (name: string) =>
      SILVER_SALES.find((column) => scenario.columns[column.name].toLowerCase() === name.toLowerCase())?.type;
    const fields = (['shortcut', 'target', 'defaultLakehouse', 'readFrom'] as const).map((key) =>
      fieldRow(t.lake[key], (name) =>
        key === 'defaultLakehouse'
          ? choiceField(name, scenario.lake[key], LAKEHOUSES, set(key))
          : textField(name, scenario.lake[key], set(key)),
      ),
    );
    const path = html`<p class=${problem ? 'problem' : 'small'}>
      ${t.resolves}
      <code>${absolutePath(place.lakehouse, place.path)}</code>${problem ? `: ${t.problems[problem]}` : ''}.
    </p>`;
    return html`${editable ? html`<div>${fields}</div>` : nothing} ${editable || problem ? path : nothing}
    ${drawTable({
      title: t.schema,
      columns: [t.column, t.inferred, t.declared],
      rows: schemaOf(filesOf(lake, 'sales'), true).map(({ name, type }) => ({
        cells: [name, type, declared(name) ?? '—'],
      })),
    })}
    ${drawTable({
      title: `${t.latestFiles}: landing/${lake.folder}`,
      columns: [t.file, `#${t.rowsTitle}`],
      rows: lake.files
        .slice(-MOST_FILES)
        .map(({ name, rows }) => ({ cells: [name, formats.number(rows.length)] })),
    })}`;
  },
};
