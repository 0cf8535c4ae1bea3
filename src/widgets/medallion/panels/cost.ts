import { html, nothing } from 'lit';
import { CU_SECONDS_A_CU_HOUR } from '../../../../sims/capacity/index.ts';
import { MB, RULES } from '../../../../sims/medallion/index.ts';
import { numberRow } from '../../../figure/fields.ts';
import { drawTable } from '../../../figure/table.ts';
import { evidenceTag } from '../../../player/evidence.ts';
import { setter } from '../edits.ts';
import type { MedallionPanel } from '../look.ts';
import { TEXT } from '../text.ts';

const MOST_JOBS = 12;

/** The assumed formula, worked for the latest try that cost anything. */
export const costPanel: MedallionPanel = {
  id: 'cost',
  title: { en: 'Cost', pt: 'Custo' },
  render(view) {
    const { run, step, lang, editable } = view;
    const [t, { number }, { costs }] = [TEXT[lang], view.formats, view.scenario];
    const last = run.steps.findLast(
      ({ fact }, at) => at <= step && fact.kind === 'attempt' && fact.cuSeconds > 0,
    )?.fact;
    const worked =
      last?.kind === 'attempt' &&
      `${last.activity}: ${number(costs.perRun)} + ${number(costs.perFile)} × ${number(last.work.files)} + ${number(costs.perMb)} × ${number(last.work.bytes / MB)} = ${number(last.cuSeconds)} CU-s`;
    const fields = (Object.keys(t.costs) as (keyof typeof costs)[]).map((key) =>
      numberRow(t.costs[key], costs[key], lang, setter(view, 'costs')(key)),
    );
    return html`<p>${t.formula} ${evidenceTag(RULES.cost, lang)}</p>
      ${worked ? html`<p class="worked"><code>${worked}</code></p>` : nothing}
      ${editable ? html`<div>${fields}</div>` : nothing}
      ${drawTable({
        title: t.spent,
        columns: [t.job, '#CU-h'],
        rows: run
          .spending(step)
          .slice(0, MOST_JOBS)
          .map(([job, cuSeconds]) => ({ cells: [job, number(cuSeconds / CU_SECONDS_A_CU_HOUR)] })),
      })}`;
  },
};
