import { html, nothing } from 'lit';
import {
  burstLimits,
  cuHoursPerDay,
  RULES,
  SKUS,
  workspaceLimitCuHours,
} from '../../../../sims/capacity/index.ts';
import { instantMs } from '../../../../sims/core/time.ts';
import { choiceField, fieldRow, numberField } from '../../../figure/fields.ts';
import { evidenceTag } from '../../../player/evidence.ts';
import { act, actionsOf, actionText, removeAction } from '../edits.ts';
import type { CapacityPanel, CapacityView } from '../look.ts';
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
      ${fieldRow(t.resizeTo, (name) => choiceField(name, sku, SKUS, (to) => act(view, { do: 'resize', sku: to })))}
      <button @click=${() => act(view, { do: paused ? 'resume' : 'pause' })}>
        ${paused ? t.resume : t.pause}
      </button>
    </div>
    ${toggle(t.surgeTitle, surge !== undefined, () => act(view, surge ? { do: 'surgeOff' } : { do: 'surge', ...FIRST_SURGE }))}
    ${
      surge
        ? [
            fieldRow(t.surgeReject, (name) => numberField(name, surge.reject, lang, setReject)),
            fieldRow(t.surgeRecover, (name) =>
              numberField(name, surge.recover, lang, (recover) =>
                act(view, { do: 'surge', ...surge, recover }),
              ),
            ),
          ]
        : nothing
    }
    ${toggle(t.overageTitle, overageCuHours !== undefined, flipOverage)}
    ${
      overageCuHours === undefined
        ? nothing
        : fieldRow(t.overageThreshold, (name) =>
            numberField(name, overageCuHours, lang, (cuHours) => act(view, { do: 'overage', cuHours })),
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
      const words = `${view.formats.clock(instantMs(action.at, startMs), startMs)} ${actionText(action, view)}`;
      return html`<div class="line">
        <span>${words}</span
        ><button class="link" aria-label="${t.remove}: ${words}" @click=${() => removeAction(view, index)}>
          ${t.remove}
        </button>
      </div>`;
    });
  return lines.length === 0
    ? nothing
    : html`<div class="figures">
        <h3>${t.actionsSoFar}</h3>
        ${lines}
      </div>`;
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
  const line = ([key, name]: [string, string]) =>
    html`<div class="line">
      <span>${name}</span><span>${values[key as keyof typeof values] ?? t.unpublished}</span>
    </div>`;
  return html`<details>
    <summary>${t.limitsOf(sku)}</summary>
    <div class="figures">${Object.entries(t.limits).map(line)}</div>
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
    html`<p class="small">
        ${TEXT[view.lang].actAt(view.formats.clock(view.run.timeAt(view.step), view.run.timeAt(0)))}
      </p>
      ${levers(view)} ${actionList(view)} ${limits(view)}`,
};
