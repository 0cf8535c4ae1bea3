import { max } from 'd3-array';
import { FATES, type EventMark, type Fate } from '../../../../sims/streaming/index.ts';
import { fitted } from '../../../figure/labels.ts';
import {
  arrowhead,
  circle,
  cross,
  diamond,
  group,
  label,
  line,
  path,
  rect,
  target,
  type Control,
  type Marks,
} from '../../../figure/marks.ts';
import { MOVE_HINT, well } from '../../../figure/motifs.ts';
import { addEvent, moveEvent, removeEvent } from '../edits.ts';
import { clockText, FATE_COLOURS, frameAt, pickEvent } from '../look.ts';
import { TEXT } from '../text/index.ts';
import { holding, type Plot } from './plot.ts';

/** Beyond this many, events are drawn small, and only the picked one is named and in the tab order. */
const FEW_EVENTS = 30;
const DENSITY_SHADES = 5;

/** Each fate has a shape as well as a colour. */
export function glyph(fate: Fate, x: number, y: number, radius = 6): Marks {
  const colour = FATE_COLOURS[fate];
  const ring = (dash?: string) =>
    circle(x, y, radius - 0.5, { fill: 'paper', stroke: colour, width: 1.8, dash });
  const outlined = { fill: colour, stroke: 'paper' } as const;
  const bars = { stroke: 'brick', width: radius / 2 } as const;
  const shapes: Record<Fate, () => Marks> = {
    kept: () => circle(x, y, radius, outlined),
    'late-but-kept': () => diamond(x, y, radius + 2, outlined),
    adjusted: () => rect(x - radius, y - radius, 2 * radius, 2 * radius, outlined),
    duplicate: () => [ring(), circle(x, y, radius / 3, { fill: 'rule' })],
    'partly-dropped': () => [ring(), cross(x, y, radius / 2, { ...bars, width: 1.5 })],
    dropped: () => [
      cross(x, y, radius - 0.5, { stroke: 'paper', width: radius }),
      cross(x, y, radius - 1, bars),
    ],
    waiting: ring,
    future: () => ring('2 2'),
  };
  return shapes[fate]();
}

function controlOf(plot: Plot, event: EventMark, named: boolean): Control {
  const { view, x, y } = plot;
  const { id, placed, timeMs, arrivalMs, fate } = event;
  const t = TEXT[view.lang];
  const words = t.eventLabel(id, clockText(view, timeMs), clockText(view, arrivalMs), t.fates[fate]);
  const movable = view.editable && placed !== null;
  const control = {
    label: named ? (movable ? `${words}. ${MOVE_HINT[view.lang]}` : words) : undefined,
    selected: view.ui.event === id,
    pick: () => pickEvent(view, id),
  };
  if (!movable) return control;
  const ui = { axes: holding(plot.ranges) };
  // A hand that drags along one axis strays a little on the other.
  const along = (axis: Plot['x'], fromMs: number, by: number) =>
    Math.abs(by) < 6 ? fromMs : axis.timeAt(axis(fromMs) + by);
  return {
    ...control,
    drag: ({ dx, dy, gesture }) =>
      moveEvent(view, placed, along(x, timeMs, dx), along(y, arrivalMs, dy), { gesture, ui }),
    nudge: (dx, dy) => moveEvent(view, placed, timeMs + dx * x.snapMs, arrivalMs + dy * y.snapMs, { ui }),
    remove: () => removeEvent(view, placed),
  };
}

/** From an event's own time to the timestamp that Eventstream gave it. */
function shift(dx: number, radius: number): Marks {
  const sign = Math.sign(dx);
  return (
    Math.abs(dx) > 2 && [
      line(0, 0, dx, 0, { stroke: 'amber', width: radius / 3 }),
      Math.abs(dx) > 14 && arrowhead(dx - sign * radius * 0.7, 0, sign > 0 ? 0 : Math.PI, 'amber'),
      circle(dx, 0, radius * 0.7, { fill: 'water', stroke: 'paper' }),
    ]
  );
}

/** From an event's arrival down to the batch that read it, where the tide may be higher. */
const queued = (dy: number, fate: Fate): Marks => [
  line(0, 0, 0, dy, { stroke: FATE_COLOURS[fate], width: 1.5, dash: '2 3' }),
  arrowhead(0, dy, Math.PI / 2, FATE_COLOURS[fate], 9),
];

/** Keeps labels off the events. */
export function reserveEvents({ frame, space, x, y }: Plot): void {
  for (const { timeMs, timestampMs, arrivalMs } of frame.events.length > FEW_EVENTS ? [] : frame.events) {
    const ends = [x(timeMs), x(timestampMs ?? timeMs)];
    space.reserve({
      left: Math.min(...ends) - 5,
      right: Math.max(...ends) + 5,
      top: y(arrivalMs) - 6,
      bottom: y(arrivalMs) + 6,
    });
  }
}

export function eventLabels({ view, frame, space, x, y, settings }: Plot, only?: Set<string>): Marks {
  const named = frame.events.filter(
    ({ id }) =>
      id === view.ui.event || (only ? only.has(id) && only.size <= 8 : frame.events.length <= FEW_EVENTS),
  );
  const keyed = settings.byKey && !only && frame.events.some(({ key }) => key !== frame.events[0]!.key);
  return named.map(({ id, key, timeMs, arrivalMs }) => {
    const far = timeMs < x.range[1] || timeMs > x.range[2];
    const text = fitted(keyed ? `${id} ${key}` : id, 110) + (far ? ` (${clockText(view, timeMs)})` : '');
    const picked = id === view.ui.event;
    const gap = picked ? 14 : 10;
    const spots = [
      [gap, 4, 'start'],
      [-gap, 4, 'end'],
      [0, -gap - 1, 'middle'],
      [0, gap + 9, 'middle'],
      [-gap, -gap, 'end'],
    ] as const;
    return space.place(
      ...(far ? spots.toReversed() : spots).map(([dx, dy, anchor]) =>
        label(x(timeMs) + dx, y(arrivalMs) + dy, text, {
          anchor,
          bold: picked,
          colour: picked ? 'ink' : 'soft',
          halo: 'well',
        }),
      ),
    );
  });
}

/** A few paths, each of all the cells of one fate and shade. The graver fates are drawn last and smaller. */
function densityMarks({ frame: { density, extent }, x, y }: Plot): Marks {
  const { columns, rows, counts } = density!;
  const [left, top] = [x(extent.eventFromMs), y(extent.clockFromMs)];
  const [width, height] = [
    Math.max(2, (x(extent.eventToMs) - left) / columns),
    Math.max(2, (y(extent.clockToMs) - top) / rows),
  ];
  const most = max(FATES, (fate) => max(counts[fate]))!;
  return (['future', 'waiting', ...FATES.slice(0, -2)] as const).map((fate, layer) => {
    const inset = layer > 2 ? 1 : 0.3;
    const shades = Array.from({ length: DENSITY_SHADES }, () => '');
    counts[fate].forEach((count, cell) => {
      if (count === 0) return;
      const shade = Math.min(DENSITY_SHADES - 1, Math.floor((count / most) ** 0.4 * DENSITY_SHADES));
      shades[shade] += rect(
        left + (cell % columns) * width + inset,
        top + Math.floor(cell / columns) * height + inset,
        Math.max(2, width - 2 * inset),
        Math.max(2, height - 2 * inset),
        {},
      ).d;
    });
    return shades.map(
      (d, shade) =>
        d !== '' &&
        path(d, {
          fill: FATE_COLOURS[fate],
          opacity: ((shade + 2) / (DENSITY_SHADES + 1)) * (fate === 'future' ? 0.35 : 1),
        }),
    );
  });
}

const halo = (x: number, y: number) => circle(x, y, 11, { stroke: 'ink', width: 1.5 });

/** `still` draws them small and out of reach, for a plot that is one of several. */
export function eventMarks(plot: Plot, still = false): Marks {
  const { view, frame, x, y } = plot;
  if (frame.density) {
    const picked = view.ui.event === undefined ? undefined : plot.run.story(view.ui.event)?.event;
    return [densityMarks(plot), picked && halo(x(picked.timeMs), y(picked.arrivalMs))];
  }
  const few = frame.events.length <= FEW_EVENTS;
  const radius = few ? (still ? 4.5 : 6) : 3.5;
  const rival =
    !still && view.rival && new Map(frameAt(view.rival.run).events.map(({ id, fate }) => [id, fate]));
  const lost = (fate: Fate | undefined) => fate?.endsWith('dropped');
  // In the order of their ids: a node that is moved as arrivals pass each other would lose the focus.
  return frame.events
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((event) => {
      const { id, fate, timeMs, timestampMs, arrivalMs, heldUntilMs } = event;
      const picked = id === view.ui.event;
      const differs =
        rival &&
        rival.has(id) &&
        fate !== 'future' &&
        fate !== 'waiting' &&
        lost(rival.get(id)) !== lost(fate);
      return group(
        [
          shift(x(timestampMs ?? timeMs) - x(timeMs), radius),
          heldUntilMs !== null && (few || picked) && queued(y(heldUntilMs) - y(arrivalMs), fate),
          differs && diamond(0, 0, 15, { stroke: 'plum', width: 1.5, dash: '4 2' }),
          picked && halo(0, 0),
          glyph(fate, 0, 0, radius),
          !still && (few || picked ? target(-12, -12, 24, 24) : circle(0, 0, 7, { fill: 'transparent' })),
        ],
        {
          key: still ? undefined : `event-${id}`,
          at: { x: x(timeMs), y: y(arrivalMs) },
          control: still ? undefined : controlOf(plot, event, few || picked),
        },
      );
    });
}

/** The plot's ground. A click on it adds an event there. */
export function ground(plot: Plot): Marks {
  const { view, frame, x, y } = plot;
  const add: Control = {
    cursor: 'copy',
    pick: (at) => addEvent(view, x.timeAt(at!.x), y.timeAt(at!.y), { ui: { axes: holding(plot.ranges) } }),
  };
  return group(well(plot), {
    control: view.editable && !frame.density && !view.scenario.dataset ? add : undefined,
  });
}
