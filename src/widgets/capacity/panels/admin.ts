import { html, nothing } from 'lit';
import {
  burstLimits,
  cuHoursPerDay,
  RULES,
  SKUS,
  workspaceLimitCuHours,
} from '../../../../sims/capacity/index.ts';
import { instantMs } from '../../../../sims/core/time.ts';
import { button, fieldGroup, pairs, removeButton } from '../../../figure/controls.ts';
import { choiceRow, numberRow } from '../../../figure/fields.ts';
import { evidenceTag } from '../../../player/evidence.ts';
import { act, actionsOf, actionText, removeAction } from '../edits.ts';
import { clockText, type CapacityPanel, type CapacityView } from '../look.ts';
import { TEXT } from '../text.ts';

const MOST_ACTIONS_LISTED = 30;
const FIRST_SURGE = { reject: 70, recover: 50 };

function levers(view: CapacityView) {
  const { lang, run, step } = view;
  const t = TEXT[lang];
  const { stage, settings } = run.frame(step);
  const { sku, surge, overageCuHours } = settings;
  const paused = stage === 'ManuallyPaused';
  const toggle = (title: string, on: boolean, flip: () => void) =>
    html`<p class="field-row">
      <b>${title}</b
      ><button aria-label="${title}: ${on ? t.turnOff : t.turnOn}" @click=${flip}>
        ${on ? t.turnOff : t.turnOn}
      </button>
    </p>`;
  const setReject = (reject: unknown) =>
    act(view, {
      do: 'surge',
      reject,
      recover:
        typeof reject === 'number' && reject < surge!.recover ? Math.max(0, reject - 10) : surge!.recover,
    });
  // Microsoft advises a threshold under a third of the day's CU-hours.
  const flipOverage = () =>
    act(
      view,
      overageCuHours === undefined
        ? { do: 'overage', cuHours: cuHoursPerDay(sku) / 4 }
        : { do: 'overageOff' },
    );
  return html`<div>
    <div class="field-row">
      ${choiceRow(t.resizeTo, sku, SKUS, (to) => act(view, { do: 'resize', sku: to }))}
      ${button(paused ? t.resume : t.pause, () => act(view, { do: paused ? 'resume' : 'pause' }))}
    </div>
    ${toggle(t.surgeTitle, surge !== undefined, () => act(view, surge ? { do: 'surgeOff' } : { do: 'surge', ...FIRST_SURGE }))}
    ${
      surge
        ? [
            numberRow(t.surgeReject, surge.reject, lang, setReject),
            numberRow(t.surgeRecover, surge.recover, lang, (recover) =>
              act(view, { do: 'surge', ...surge, recover }),
            ),
          ]
        : nothing
    }
    ${toggle(t.overageTitle, overageCuHours !== undefined, flipOverage)}
    ${
      overageCuHours === undefined
        ? nothing
        : numberRow(t.overageThreshold, overageCuHours, lang, (cuHours) =>
            act(view, { do: 'overage', cuHours }),
          )
    }
    <p class="small">${t.overageNote}</p>
  </div>`;
}

function actionList(view: CapacityView) {
  const t = TEXT[view.lang];
  const startMs = view.run.timeAt(0);
  const lines = actionsOf(view)
    .slice(0, MOST_ACTIONS_LISTED)
    .map((action, index) => {
      const words = `${clockText(view, instantMs(action.at, startMs))} ${actionText(action, view)}`;
      return html`<p class="field-row">
        ${words}${removeButton(view.lang, words, () => removeAction(view, index))}
      </p>`;
    });
  return lines.length === 0 ? nothing : fieldGroup(html`<h3>${t.actionsSoFar}</h3>`, lines);
}

function limits({ run, step, lang, formats: { number: n } }: CapacityView) {
  const t = TEXT[lang];
  const { sku } = run.frame(step).settings;
  const burst = burstLimits(sku);
  const values: Record<keyof typeof t.limits, string | undefined> = {
    day: n(cuHoursPerDay(sku)),
    spark: burst && `${n(burst.sparkVCores)} / ${n(burst.sparkBurstVCores)}`,
    queue: burst && n(burst.sparkQueue),
    warehouse: burst && `${n(burst.warehouseMaxScale)} ×`,
    workspace: n(workspaceLimitCuHours(sku, 5)),
  };
  const lines = Object.entries(t.limits).map(([key, name]) => [
    name,
    values[key as keyof typeof values] ?? t.unpublished,
  ]);
  return html`<details>
    <summary>${t.limitsOf(sku)}</summary>
    ${pairs(lines, 'figures')}
    <p class="small">
      ${t.limitsNote} ${evidenceTag(RULES.sparkBurst, lang)} ${evidenceTag(RULES.warehouseBurst, lang)}
    </p>
  </details>`;
}

export const adminPanel: CapacityPanel = {
  id: 'admin',
  title: { en: 'Admin', pt: 'Admin' },
  edits: true,
  render: (view) =>
    html`<p class="small">${TEXT[view.lang].actAt(clockText(view, view.run.timeAt(view.step)))}</p>
      ${levers(view)} ${actionList(view)} ${limits(view)}`,
};
