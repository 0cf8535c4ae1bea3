import { html, nothing } from 'lit';
import { button, tabs } from '../../figure/controls.ts';
import { drawFigure } from '../../figure/draw.ts';
import type { Figure } from '../../figure/marks.ts';
import { codePage } from './code.ts';
import { addEventNow } from './edits.ts';
import { threeEngines } from './figure/engines.ts';
import { tide } from './figure/tide.ts';
import { tradeOff } from './figure/trade-off.ts';
import { answerFor, pictureOf, settingsIn, type StreamingView } from './look.ts';
import { TEXT } from './text/index.ts';

const TOOLBAR_PX = 34;

/** The tide stands in for the code, and while a slow picture is worked out. */
export function figureOf(view: StreamingView): Figure {
  const { comparison, points } = answerFor(view);
  return comparison ? threeEngines(view, comparison) : points ? tradeOff(view, points) : tide(view);
}

function toolbar(view: StreamingView) {
  const { run, step, lang, editable } = view;
  const t = TEXT[lang];
  const picture = pictureOf(view);

  const { engine } = settingsIn(run);
  const stride = (direction: 1 | -1) => {
    const to = run.nextBatchStep(step, direction);
    const name = t.strides[engine === 'spark' ? 'batch' : 'write'][direction > 0 ? 1 : 0];
    return html`<button aria-disabled=${to === step} @click=${() => view.seek(to)}>${name}</button>`;
  };
  const moves = [
    engine !== 'kql' ? [stride(-1), stride(1)] : nothing,
    editable ? button(t.addEvent, () => addEventNow(view)) : nothing,
  ];
  return tabs(
    t.pictures,
    picture,
    (name) => view.setUi({ view: name }),
    picture === 'tide' ? moves : nothing,
  );
}

export function stageOf(view: StreamingView) {
  const instead = pictureOf(view) === 'code' ? codePage(view) : answerFor(view).busy;
  return html`<div class="toolbar">${view.hideFuture ? nothing : toolbar(view)}</div>
    ${instead ?? drawFigure(figureOf({ ...view, height: view.height && view.height - TOOLBAR_PX }))}`;
}
