import { css } from 'lit';

/** Presenter mode lays the widget out at 16:9 and this height, then scales it to the screen. Controls and panels need more room. */
const LAYOUT_HEIGHTS = { showing: 514, working: 600 };
export type PresenterLayout = keyof typeof LAYOUT_HEIGHTS;

export const presenterZoom = (layout: PresenterLayout): number =>
  Math.max(1, Math.min((innerWidth * 9) / 16, innerHeight) / LAYOUT_HEIGHTS[layout]);

const SPOT_RADIUS = 70;

/** For each spot, the mark that it lights, or a place as a share of the stage. */
const lit = new WeakMap<Element, Element | { x: number; y: number }>();

/** Dims all of the stage but the mark that was pressed, or the place if it is no mark. Pressing again lifts it. */
export function spotlight(
  { target, currentTarget, clientX, clientY }: PointerEvent,
  anywhere: boolean,
): void {
  const stage = currentTarget as HTMLElement;
  const spot = stage.querySelector<HTMLElement>('.spot')!;
  const mark = (target as Element).closest('g[role=button]');
  const { left, top, width, height } = stage.getBoundingClientRect();
  spot.hidden = !spot.hidden || !(mark ?? anywhere);
  lit.set(spot, mark ?? { x: (clientX - left) / width, y: (clientY - top) / height });
  followSpot(stage);
}

/** Call after each drawing, as the mark may have moved. */
export function followSpot(root: ParentNode): void {
  const spot = root.querySelector<HTMLElement>('.spot:not([hidden])');
  if (!spot) return;
  const [stage, subject] = [spot.parentElement!, lit.get(spot)!];
  const frame = stage.getBoundingClientRect();
  const scale = stage.clientWidth / frame.width;
  const isMark = subject instanceof Element;
  const box = isMark
    ? subject.getBoundingClientRect()
    : new DOMRect(frame.left + subject.x * frame.width, frame.top + subject.y * frame.height);
  const margin = isMark ? 8 : SPOT_RADIUS;
  spot.hidden = isMark && !subject.isConnected;
  Object.assign(spot.style, {
    left: `${(box.left - frame.left) * scale - margin}px`,
    top: `${(box.top - frame.top) * scale - margin}px`,
    width: `${box.width * scale + 2 * margin}px`,
    height: `${box.height * scale + 2 * margin}px`,
    borderRadius: `${margin}px`,
  });
}

export const presenterStyles = css`
  .player.presenting {
    position: fixed;
    inset: 0;
    z-index: 2147483647;
    height: auto;
    overflow: auto;
  }
  .presenting.wide {
    display: grid;
    grid-template:
      'title title' auto 'main notes' minmax(0, 1fr)
      'beat beat' auto 'transport transport' auto / minmax(0, 1fr) auto;
    padding-top: 6px;
  }
  .presenting.wide :is(.margin, .lesson) {
    display: contents;
  }
  .presenting.wide .lesson header {
    grid-area: title;
    padding-inline-end: 270px;
  }
  .presenting.wide h2 {
    font-size: 20px;
    line-height: 28px;
  }
  .presenting.wide .phases {
    grid-area: title;
    align-self: start;
    justify-self: end;
    width: 260px;
  }
  .presenting.wide > .main {
    grid-area: main;
    gap: 0;
    min-height: 0;
  }
  .presenting.wide .stage {
    flex: 1 1 0;
    overflow: clip;
    overflow-clip-margin: 6px;
  }
  .presenting .figure {
    stroke-width: 1.4;
  }
  .presenting.wide .notes {
    contain: size;
    grid-area: notes;
    width: 264px;
    margin-inline-start: 12px;
    overflow: auto;
  }
  .presenting.wide .beat {
    grid-area: beat;
    gap: 0;
    min-height: 64px;
    padding-top: 4px;
    font-size: 16px;
    line-height: 20px;
  }
  .presenting.wide :is(.options, .goal) {
    display: flex;
    flex-wrap: wrap;
    gap: 0 16px;
  }
  .presenting.wide label.option {
    padding: 2px 4px;
  }
  .presenting.wide .beat > .option + .option,
  .presenting.wide .beat > .verdict + .option {
    margin-top: 2px;
  }
  .presenting.wide .turn .beat {
    flex-flow: row wrap;
    gap: 0 16px;
    min-height: 0;
  }
  .presenting.wide .run .option br {
    display: none;
  }
  .presenting.wide .run .option b::after {
    content: '. ';
  }
  .presenting.wide .caption {
    min-height: 48px;
    padding-block: 2px;
    font-size: 17px;
    line-height: 22px;
  }
  .presenting.wide
    :is(.onward, header .small, .beat > .small, .run details, .speed, .start, .end, .tools > :not(.stays)),
  .presenting.wide:has(.lesson) .caption:not(.edited) {
    display: none;
  }
  .presenting.wide .transport {
    grid-area: transport;
    flex-wrap: nowrap;
    font-size: 13px;
  }
  .presenting.wide :is(.moves, .tools) {
    flex-wrap: nowrap;
  }
  .presenting.wide .scrubber {
    flex: 1;
  }
  .presenting.wide .moves {
    order: -1;
  }
  .presenting.wide .transport button {
    min-width: 32px;
    min-height: 32px;
    padding: 0 5px;
  }
  .spot {
    position: absolute;
    border: 2px solid var(--ink);
    box-shadow: 0 0 0 3000px color-mix(in srgb, var(--paper) 72%, transparent);
    pointer-events: none;
  }
`;
