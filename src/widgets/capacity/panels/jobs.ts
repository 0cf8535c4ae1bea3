import { html, nothing } from 'lit';
import {
  burstFactor,
  capacityUnits,
  DEFAULT_PRICE_PER_CU_HOUR,
  RULES,
} from '../../../../sims/capacity/index.ts';
import type { CapacityScenario } from '../../../../sims/capacity/index.ts';
import { spanMs } from '../../../../sims/core/time.ts';
import { button, REMOVE } from '../../../figure/controls.ts';
import { checkField, choiceRow, fieldRow, numberRow, spanRow, textRow } from '../../../figure/fields.ts';
import { withFields } from '../../../player/editing.ts';
import { evidenceTag } from '../../../player/evidence.ts';
import { changeJob, jobsOf, removeJob, selectedJob } from '../edits.ts';
import type { CapacityPanel, CapacityView } from '../look.ts';
import { jobField } from '../settings.ts';
import { TEXT } from '../text.ts';

const ZOOMS = ['15m', '1h', '6h', '1d', '7d'];

const WORDS = {
  en: {
    repeating: 'Repeat it',
    bookkeeping: 'How it is counted',
    burst: (sum: string, sku: string) => `While it runs it bursts to ${sum} times an ${sku}.`,
  },
  pt: {
    repeating: 'Repetir',
    bookkeeping: 'Como é contabilizado',
    burst: (sum: string, sku: string) => `Enquanto roda, o burst chega a ${sum} vezes um ${sku}.`,
  },
};

function jobForm(view: CapacityView) {
  const { lang, scenario, formats } = view;
  const [t, w] = [TEXT[lang], WORDS[lang]];
  const index = selectedJob(view);
  const job = jobsOf(view)[index];
  if (!job) return nothing;
  const row = (key: Parameters<typeof jobField>[2], placeholder = '') =>
    fieldRow(t.fields[key], () => jobField(view, index, key, placeholder));
  const seconds = spanMs(job.duration ?? 0) / 1000;
  const { number: n } = formats;
  const burst =
    seconds > 0 && job.cuSeconds !== 'pending'
      ? `${n(job.cuSeconds)} ÷ ${n(seconds)} s ÷ ${capacityUnits(scenario.sku)} = ${n(burstFactor(scenario.sku, job.cuSeconds, seconds))}`
      : undefined;
  return html`<div>${row('name')}</div>
    ${burst ? html`<p class="small">${w.burst(burst, scenario.sku)}</p>` : nothing}
    <details>
      <summary>${w.repeating}</summary>
      ${[row('count', '1'), row('every'), row('perHour'), row('for'), row('until'), row('spread', '0'), row('seed')]}
    </details>
    <details>
      <summary>${w.bookkeeping} ${evidenceTag(RULES.interactiveWindow, lang)}</summary>
      ${[row('smoothing', job.type === 'background' ? n(2880) : '10'), row('reportEvery')]}
      <p>
        ${checkField(t.fields.billable, job.billable ?? true, (on) => changeJob(view, index, { billable: on && undefined }))}
      </p>
      <p>
        ${checkField(t.fields.realTime, job.realTime ?? false, (on) => changeJob(view, index, { realTime: on || undefined }))}
      </p>
    </details>
    <p>${button(REMOVE[lang], () => removeJob(view, index))}</p>`;
}

function runForm(view: CapacityView) {
  const { lang, scenario, run, formats } = view;
  const t = TEXT[lang];
  const change = (key: keyof CapacityScenario) => (value: unknown) =>
    view.edit(withFields(scenario, { [key]: value }));
  const lengthMs = run.timeAt(run.length) - run.timeAt(0);
  const shorter = ZOOMS.filter((zoom) => spanMs(zoom) < lengthMs).map(
    (zoom) => [zoom, formats.duration(spanMs(zoom))] as const,
  );
  const zooms: Record<string, string> = { all: t.wholeRun, ...Object.fromEntries(shorter) };
  return html`<div>
    <h3>${t.theRun}</h3>
    ${textRow(t.fields.runStart, String(scenario.start ?? ''), change('start'), '00:00')}
    ${spanRow(t.fields.runDuration, lengthMs / 1000, change('duration'))}
    ${choiceRow(t.fields.zoom, view.ui.zoom ?? 'all', zooms, (zoom) => view.setUi({ zoom }))}
    ${numberRow(t.fields.price, scenario.pricePerCuHour, lang, change('pricePerCuHour'), formats.number(DEFAULT_PRICE_PER_CU_HOUR))}
    ${checkField(t.fields.autoSmoothing, scenario.autoSmoothing ?? false, (on) => change('autoSmoothing')(on || undefined))}
    ${evidenceTag(RULES.interactiveWindow, lang)}
  </div>`;
}

export const jobsPanel: CapacityPanel = {
  id: 'jobs',
  title: { en: 'Job', pt: 'Job' },
  edits: true,
  render: (view) => [jobForm(view), runForm(view)],
};
