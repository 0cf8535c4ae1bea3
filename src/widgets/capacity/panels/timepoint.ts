import { html, nothing } from 'lit';
import { RULES, type Booking } from '../../../../sims/capacity/index.ts';
import { swatch } from '../../../figure/fields.ts';
import { drawTable, leftOut } from '../../../figure/table.ts';
import { evidenceTag } from '../../../player/evidence.ts';
import { jobName } from '../edits.ts';
import { clockText, colourOf, type CapacityPanel, type CapacityView } from '../look.ts';
import { TEXT } from '../text.ts';
import { derivations, type Derivation } from './arithmetic.ts';

const MOST_ROWS = 12;

function figure(view: CapacityView, { id, name, value, words, sum, rule }: Derivation) {
  const open = view.ui.number === id;
  return html`<div class="figure-line">
    <p class="field-row">
      <span>${name}</span>
      <button
        class="link"
        aria-expanded=${open}
        @click=${() => view.setUi({ number: open ? undefined : id })}
      >
        ${value}
      </button>
    </p>
    ${
      open
        ? html`<div class="worked">
            <code>${sum} = ${value}</code>
            <p>${words} ${evidenceTag(RULES[rule], view.lang)}</p>
          </div>`
        : nothing
    }
  </div>`;
}

function slices(view: CapacityView) {
  const { run, step, formats } = view;
  const t = TEXT[view.lang];
  const sliceOf = ({ cuSeconds, timepoints }: Booking) => cuSeconds / timepoints;
  const bookings = run.history.bookingsCovering(step).sort((a, b) => sliceOf(b) - sliceOf(a));
  if (bookings.length === 0) return html`<p class="small">${t.nothingHere}</p>`;
  const rows = bookings.slice(0, MOST_ROWS).map((booking) => {
    const { spec, job } = run.history.operations.read(booking.operation);
    const since = clockText(view, run.timeAt(booking.step));
    const name = html`${swatch(colourOf(spec))}${jobName(spec, job, view)}
      <span class="small">${since}</span>`;
    return {
      cells: [
        name,
        `${formats.number(booking.cuSeconds)} ÷ ${formats.number(booking.timepoints)}`,
        formats.number(sliceOf(booking)),
      ],
    };
  });
  const note =
    bookings.length > MOST_ROWS ? t.andMore(formats.number(bookings.length - MOST_ROWS)) : undefined;
  return drawTable({ title: t.operationsHere, columns: [t.operation, '#CU-s', `#${t.slice}`], rows, note });
}

function submissions(view: CapacityView) {
  const t = TEXT[view.lang];
  const operations = view.run.history.operationsIn(view.step);
  if (operations.length === 0) return nothing;
  const rows = operations
    .slice(0, MOST_ROWS)
    .map(({ spec, job, outcome }) => ({ cells: [jobName(spec, job, view), t.outcomes[outcome]] }));
  const note = leftOut(view.lang, rows.length, operations.length);
  return drawTable({ title: t.submittedHere, columns: [t.operation, t.outcome], rows, note });
}

export const timepointPanel: CapacityPanel = {
  id: 'timepoint',
  title: { en: 'Now', pt: 'Agora' },
  render(view) {
    // In a lesson the margin is short, so the number that was asked for comes first.
    const all = derivations(view);
    const asked = view.editable ? [] : all.filter(({ id }) => id === view.ui.number);
    const figures = html`<div>${(asked.length > 0 ? asked : all).map((each) => figure(view, each))}</div>`;
    return view.editable || asked.length > 0
      ? [figures, slices(view), submissions(view)]
      : [slices(view), submissions(view), figures];
  },
};
