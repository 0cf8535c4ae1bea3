import { html, nothing } from 'lit';
import { button, fieldGroup, pairs } from '../../../figure/controls.ts';
import { choiceField } from '../../../figure/fields.ts';
import { drawChain } from '../causes.ts';
import { follow, tracedStep, visit } from '../edits.ts';
import { signed, UNKNOWN, when, type MedallionPanel, type MedallionView } from '../look.ts';
import { MEASURE_TEXT } from '../measures.ts';
import { TEXT } from '../text.ts';

const JUDGED = ['reportError', 'longestWaitHours', 'cuHours'] as const;
const MOST_CAUSES = 3;

export const wayBack = (view: MedallionView, step: number) =>
  step === view.step
    ? nothing
    : html`<p>
        ${button(TEXT[view.lang].backTo(when(view.formats, view.run.timeAt(step))), () => visit(view, step))}
      </p>`;

/** How the run is doing, and the walk back from a wrong number to its cause. */
export const whyPanel: MedallionPanel = {
  id: 'why',
  title: { en: 'Why', pt: 'Por quê' },
  render(view) {
    const { run, lang, formats, ui } = view;
    const [t, step] = [TEXT[lang], tracedStep(view)];
    const judged = fieldGroup(
      pairs(
        JUDGED.map((name) => {
          const { label, format } = MEASURE_TEXT[name];
          return [label[lang], format!(run.measure(name, step), formats, lang)];
        }),
        'figures',
      ),
    );
    const wrong = run.report(step).filter(({ cents, trueCents }) => cents !== trueCents);
    const picked = wrong.find(({ city }) => (city ?? UNKNOWN) === ui.city) ?? wrong[0];
    if (!picked)
      return html`<p>${t.allRight}</p>
        ${judged}`;
    const choices = Object.fromEntries(
      wrong.map(({ city, cents, trueCents }) => [
        city ?? UNKNOWN,
        `${city ?? UNKNOWN} ${signed(formats, cents - trueCents)}`,
      ]),
    );
    const parts = run.discrepancies(step, picked.city);
    return html`<p>${choiceField(t.city, picked.city ?? UNKNOWN, choices, (city) => view.setUi({ city }))}</p>
      ${parts
        .slice(0, MOST_CAUSES)
        .map(
          ({ cents, sources, chain }) =>
            html`<div>
              <b>${signed(formats, cents)}</b>, ${t.sales(sources.length)}:
              ${button(t.follow, () => follow(view, sources[0]!), 'link')} ${drawChain(view, chain)}
            </div>`,
        )}
      ${parts.length > MOST_CAUSES ? html`<p class="small">${t.more(parts.length - MOST_CAUSES)}</p>` : nothing}
      ${wayBack(view, step)} ${judged}`;
  },
};
