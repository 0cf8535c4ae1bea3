import { instantMs } from '../../../../sims/core/time.ts';
import { guessBadge, RIVAL_STROKE } from '../../../figure/guess.ts';
import { line, type Marks } from '../../../figure/marks.ts';
import type { Guess } from '../../../player/widget.ts';
import type { Plot } from './plot.ts';

const BADGE_PX = 26;

/** The stretch of event time, and the arrival, at which a claim says that something happens. */
function placeOf({ run, settings }: Plot, { measure, of = '', value }: Guess['claim']) {
  const { window, startMs } = settings;
  const sizeMs = window && 'sizeMs' in window ? window.sizeMs : 0;
  const [ofMs, valueMs] = [instantMs(of, startMs), instantMs(String(value), startMs)];
  if (measure === 'windowClosedAt')
    return { fromMs: ofMs, toMs: ofMs + sizeMs, atMs: value === 'none' ? Infinity : valueMs, below: 0 };
  if (measure === 'windowEnd') return { fromMs: ofMs, toMs: valueMs, atMs: valueMs, below: 0, atEnd: true };
  const event = measure.startsWith('event') && run.story(of, 0)?.event;
  if (!event) return undefined;
  const fromMs = measure === 'eventWindow' || measure === 'eventTimestamp' ? valueMs : event.timeMs;
  return {
    fromMs,
    toMs: fromMs + (measure === 'eventWindow' ? sizeMs : 0),
    atMs: event.arrivalMs,
    below: BADGE_PX,
  };
}

export function guessMarks(plot: Plot): Marks {
  const { x, y, space, bottom } = plot;
  const taken: { x: number; y: number }[] = [];
  const { guesses } = plot.view;
  const places = guesses.map(({ claim }) => placeOf(plot, claim));
  // To draw only some of the options would hint at the answer.
  if (places.some((place) => !place || Number.isNaN(place.fromMs + place.toMs + place.atMs)))
    return undefined;
  return guesses.map((guess, index) => {
    const place = places[index]!;
    const [left, right] = [x(place.fromMs), x(place.toMs)];
    const at = {
      x: place.atEnd ? right : (left + right) / 2,
      y: Math.min(bottom - 12, y(place.atMs) + place.below),
    };
    while (taken.some((other) => Math.abs(other.x - at.x) < BADGE_PX && Math.abs(other.y - at.y) < BADGE_PX))
      at.x += 4;
    taken.push(at);
    space.reserve({ left: at.x - 11, right: at.x + 11, top: at.y - 11, bottom: at.y + 11 });
    space.reserve({ left, right, top: at.y - 1, bottom: at.y + 1 });
    return [right > left && line(left, at.y, right, at.y, RIVAL_STROKE), guessBadge(guess, at.x, at.y)];
  });
}
