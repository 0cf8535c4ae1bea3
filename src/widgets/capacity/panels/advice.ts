import { html, nothing } from 'lit';
import {
  PAUSE_MS,
  smallestSku,
  STAGE_GAUGES,
  waysOut,
  type WayOut,
} from '../../../../sims/capacity/index.ts';
import { button } from '../../../figure/controls.ts';
import { choiceRow } from '../../../figure/fields.ts';
import { evidenceTag } from '../../../player/evidence.ts';
import { jobName, jobsOf } from '../edits.ts';
import { clockText, minutesText, type CapacityPanel, type CapacityView } from '../look.ts';
import { jobChoices } from '../settings.ts';
import { TEXT } from '../text.ts';

function sizing(view: CapacityView) {
  const { scenario, formats } = view;
  const t = TEXT[view.lang];
  const { value, busy } = view.compute('smallest', () => smallestSku(scenario));
  if (!value) return busy;
  const { fits, tooSmall } = value;
  return html`<p>
    ${fits ? t.fits(fits.sku, formats.percent(fits.peakPct10m)) : nothing}
    ${tooSmall ? t.tooSmall(tooSmall.sku, minutesText(formats, tooSmall.throttledMinutes)) : nothing}
    ${
      fits && fits.sku !== scenario.sku
        ? button(t.use(fits.sku), () => view.edit({ ...scenario, sku: fits.sku }), 'link')
        : nothing
    }
  </p>`;
}

const bar = (share: number, colour: string) =>
  html`<svg aria-hidden="true">
    <rect width="${Math.max(0, 100 * share) || 0}%" height="100%" fill="var(--${colour})" />
  </svg>`;

function wayItem(view: CapacityView, way: WayOut, ways: WayOut[]) {
  const { formats } = view;
  const t = TEXT[view.lang];
  const { scenario, job, minutesLost, operationsLost, extraCost } = way;
  const name = t.ways[way.way](
    way.sku ?? '',
    job === undefined ? '' : jobName(jobsOf(view)[job]!, job, view),
  );
  if (!scenario)
    return html`<li>
      <b>${name}</b>
      <p class="small">${t.notPossible[way.way as keyof typeof t.notPossible]}</p>
    </li>`;
  const share = (key: 'minutesLost' | 'extraCost') => way[key] / Math.max(...ways.map((each) => each[key]));
  const lost = t.lost(minutesText(formats, minutesLost));
  const tryIt = () => view.edit(scenario, { step: view.step + 1 });
  return html`<li>
    <p class="row">
      <b>${name}</b><button class="link" aria-label="${t.tryIt}: ${name}" @click=${tryIt}>${t.tryIt}</button>
    </p>
    <div class="bars">
      ${bar(share('minutesLost'), 'brick')}<span
        >${lost}${operationsLost ? `; ${t.operationsLost(formats.number(operationsLost))}` : ''}</span
      >
      ${bar(share('extraCost'), 'amber')}<span
        >${extraCost >= 0.005 ? '+' : ''}${formats.money(extraCost)}</span
      >
    </div>
  </li>`;
}

function incident(view: CapacityView) {
  const { scenario, run, step, ui, lang, formats } = view;
  const t = TEXT[lang];
  if (!STAGE_GAUGES[run.frame(step).stage]) {
    const first = run.moments.find(
      ({ fact, step: at }) => fact.kind === 'stage-changed' && fact.worse && at !== step,
    );
    return html`<p>
      ${t.noIncident} ${first ? button(t.goToIncident, () => view.seek(first.step), 'link') : nothing}
    </p>`;
  }
  const jobToMove = ui.move && jobsOf(view)[Number(ui.move)] ? Number(ui.move) : undefined;
  const { value: ways, busy } = view.compute(`ways ${step} ${jobToMove}`, () =>
    waysOut(scenario, step, jobToMove),
  );
  const choices = { heaviest: t.heaviest, ...jobChoices(view) };
  return html`${
      ways
        ? html`<ul class="ways">
            ${ways.map((way) => wayItem(view, way, ways))}
          </ul>`
        : busy
    }
    ${choiceRow<string>(t.jobToMove, ui.move ?? 'heaviest', choices, (move) => view.setUi({ move }))}
    <p class="small">
      ${t.waysNote(formats.duration(PAUSE_MS))} ${evidenceTag({ evidence: 'assumed' }, lang)}
    </p>`;
}

export const advicePanel: CapacityPanel = {
  id: 'advice',
  title: { en: 'Advice', pt: 'Saídas' },
  edits: true,
  render(view) {
    const t = TEXT[view.lang];
    return html`<div>
        <h3>${t.smallestTitle}</h3>
        ${sizing(view)}
      </div>
      <h3>${t.waysTitle(clockText(view, view.run.timeAt(view.step + 1)))}</h3>
      ${incident(view)}`;
  },
};
