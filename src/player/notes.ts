import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { button, tabs } from '../figure/controls.ts';
import { drawTable } from '../figure/table.ts';
import { formatMeasure } from './lesson/judge.ts';
import type { Session } from './session.ts';
import { TEXT } from './text.ts';
import type { Panel, View } from './widget.ts';

const MOST_TABS = 5;

const comparePanel = (session: Session): Panel => ({
  id: 'compare',
  title: { en: 'A/B', pt: 'A/B' },
  render({ run, step, rival, lang, editable }) {
    const { widget } = session;
    const t = TEXT[lang];
    const rows = widget.compared.map((name) => {
      const values = [rival!.run.measure(name, rival!.step), run.measure(name, step)];
      const [a = '', b = ''] = values.map((value) => formatMeasure(widget, name, value, lang));
      return { cells: [widget.measures[name]!.label[lang], a, a === b ? b : html`<b>${b}</b>`] };
    });
    const table = drawTable({
      title: t.compareAt(widget.position(run, step, lang)),
      columns: [t.measure, '#A', '#B'],
      rows,
    });
    if (!editable) return table;
    return html`<p class="small">${t.compareHint}</p>
      ${table}
      <p class="row">
        ${button(t.keepAsA, () => session.pin(session.bench!.scene))} ${button(t.swap, () => session.swap())}
      </p>`;
  },
});

/** A lesson offers only the panels that its beat needs, and any that the learner has opened from the figure. */
function panelsOf(session: Session, view: View): Panel[] {
  const { lesson, widget, bench } = session;
  const all = [
    ...widget.panels,
    ...session.extensions.flatMap((each) => each.panels?.(session) ?? []),
    ...(bench?.pinned ? [comparePanel(session)] : []),
  ];
  const usable = all.filter(({ edits }) => view.editable || !edits);
  if (!lesson) return usable;
  if (lesson.phase === 'predict')
    return usable.filter(({ id }) => id === lesson.script.lesson.predict.ui?.panel);
  const offered = [...((lesson.phase === 'turn' && lesson.script.lesson.turn?.panels) || []), view.ui.panel];
  return usable.filter(({ id }) => offered.includes(id));
}

/** The margin's panels under their tabs. With `alwaysOpen`, the first stands open until another is chosen. */
export function drawNotes(session: Session, view: View, alwaysOpen: boolean, problem: unknown) {
  const panels = panelsOf(session, view);
  if (panels.length === 0) return nothing;
  const open = panels.find(({ id }) => id === view.ui.panel) ?? (alwaysOpen ? panels[0] : undefined);
  const row = (some: Panel[]) =>
    tabs(Object.fromEntries(some.map(({ id, title }) => [id, title[view.lang]])), open?.id, (id) =>
      view.setUi({ panel: id === open?.id ? undefined : id }),
    );
  // A margin has room for one line of tabs. The rest go to its foot, with the tools that every simulator has.
  const onTop = alwaysOpen ? Math.min(MOST_TABS, session.widget.panels.length) : panels.length;
  return html`<div class="notes">
    <h2 class="unseen">${TEXT[view.lang].notes}</h2>
    ${row(panels.slice(0, onTop))}${onTop < panels.length ? row(panels.slice(onTop)) : nothing}
    ${problem}${open ? keyed(open.id, html`<div class="panel stack" tabindex="-1" data-panel=${open.id}>${open.render(view)}</div>`) : nothing}
  </div>`;
}
