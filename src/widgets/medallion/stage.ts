import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { drawFigure } from '../../figure/draw.ts';
import { drawDoorway } from './doorway.ts';
import { figureOf } from './figure/figure.ts';
import type { MedallionView } from './look.ts';

/** While the worker runs, the player redraws at every tick of its progress. The figure has no need to. */
export function stageOf(view: MedallionView) {
  const { run, step, ui, lang, width, height, rival, hideFuture, guesses } = view;
  const inputs = [run, step, ui, lang, width, height, rival?.run, hideFuture, JSON.stringify(guesses)];
  return html`${guard(inputs, () => drawFigure(figureOf(view)))}${drawDoorway(view)}`;
}
