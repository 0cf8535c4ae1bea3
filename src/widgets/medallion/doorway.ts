import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { DOORS, isOpen, type Door } from '../../../sims/medallion/index.ts';
import { choiceField } from '../../figure/fields.ts';
import { playerFor } from '../../player/define.ts';
import type { PlayerElement } from '../../player/element.ts';
import { onDrawn } from '../../player/on-drawn.ts';
import type { Widget } from '../../player/widget.ts';
import { widget as capacity } from '../capacity/widget.ts';
import { widget as delta } from '../delta/widget.ts';
import { widget as scd } from '../scd/widget.ts';
import { widget as streaming } from '../streaming/widget.ts';
import { doorName, when, type MedallionView } from './look.ts';
import { TEXT } from './text.ts';

const WIDGETS = [capacity, delta, scd, streaming] as unknown as Widget[];

/** What happens in the inner player is no business of the medallion's, nor of the page that listens to it. */
const KEPT_IN = [
  'keydown',
  'pointerdown',
  'paste',
  'drop',
  'dragover',
  'fullscreenchange',
  'fabric-step',
  'fabric-change',
];

function innerPlayer({ run, step, lang }: MedallionView, door: Door): PlayerElement {
  const doorway = run.doorway(step, door)!;
  const player = playerFor(WIDGETS.find(({ about }) => about.sim === doorway.scenario.sim)!);
  // The theme is the one that the medallion ended up with, which is known once the player is in the page.
  queueMicrotask(() => (player.theme = getComputedStyle(player).colorScheme));
  return Object.assign(player, doorway, { lang, controls: 'full' });
}

function show(dialog: Element): void {
  for (const type of KEPT_IN) dialog.addEventListener(type, keepIn);
  (dialog as HTMLDialogElement).showModal();
}

const keepIn = (event: Event) => event.stopPropagation();

/** The simulator behind a node, on the state of the present step. Changes made there stay there. */
export function drawDoorway(view: MedallionView) {
  const { run, step, lang, ui } = view;
  const doors = view.hideFuture ? [] : DOORS.filter((each) => isOpen(run, step, each));
  const door = doors.find((each) => each === ui.door);
  if (!door) return nothing;
  const t = TEXT[lang];
  const names = Object.fromEntries(doors.map((each) => [each, doorName(each, lang)]));
  const leave = (event: Event) => (event.target as Element).closest('dialog')!.close();
  return html`<dialog
    class="door"
    aria-label=${t.door}
    ${onDrawn('', show)}
    @close=${() => view.setUi({ door: undefined })}
  >
    <p class="row">
      ${choiceField(t.door, door, names, (each: string) => view.setUi({ door: each }))}
      ${when(view.formats, run.timeAt(step))}
      <button autofocus @click=${leave}>${t.back}</button>
    </p>
    ${guard([run, step, door, lang], () => innerPlayer(view, door))}
  </dialog>`;
}
