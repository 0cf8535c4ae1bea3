import { guessBadge, RIVAL_STROKE } from '../../../figure/guess.ts';
import { LabelSpace, SWATCH_WIDTH, textWidth } from '../../../figure/labels.ts';
import { label, line, rect, type Marks } from '../../../figure/marks.ts';
import type { DeltaView, TableLook } from '../look.ts';
import { WORDS } from '../words.ts';
import { GUTTERS, onGround, type Plot } from './plot.ts';

/** Live bytes against all that is on disk, as one bar with its top at `y`. */
export function drawStorage(
  { lang, guesses, rival, step, ui }: DeltaView,
  { table }: TableLook,
  { left, width, compact }: Plot,
  y: number,
): Marks {
  const { say, bytes } = WORDS[lang];
  const { live, total, vacuumed } = table.storage;
  const guessed = guesses.filter(({ claim }) => claim.measure === 'storedBytes');
  // After a statement is added, the run before it has simply ended, which is no difference to point out.
  const ended = rival && rival.step < step && rival.step === rival.run.length - 1 && ui.panel !== 'compare';
  const rivalBytes =
    !rival || ended ? undefined : Number(rival.run.measure('storedBytes', rival.step, table.name));
  const most = Math.max(
    1,
    total.bytes + vacuumed.bytes,
    rivalBytes ?? 0,
    ...guessed.map(({ claim }) => Number(claim.value)),
  );
  const right = compact ? width - 12 : width - GUTTERS.right;
  const x = (amount: number) => left + (amount / most) * (right - left);
  const dead = total.bytes - live.bytes;
  const [liveText, deadText] = [
    `${bytes(live.bytes)} ${say('live', 'ativos')}`,
    `${bytes(dead)} ${say('dead', 'obsoletos')}`,
  ];
  const space = new LabelSpace({ left: 0, right: width, top: 0, bottom: Infinity });
  const keyX = compact ? 0 : right + 18;
  return [
    label(
      0,
      compact ? y - 6 : y + 13,
      `${compact ? say('On disk', 'No disco') : say('Disk', 'Disco')} ${bytes(total.bytes)}`,
      { bold: true },
    ),
    vacuumed.bytes > 0 &&
      rect(x(total.bytes), y, x(vacuumed.bytes) - left, 17, { stroke: 'brick', dash: '3 3' }),
    dead > 0 && rect(x(live.bytes), y, x(dead) - left, 17, { fill: 'amber-hatch', stroke: 'amber' }),
    rect(left, y, x(live.bytes) - left, 17, { fill: 'water-pale', stroke: 'water' }),
    space.keyed(
      liveText,
      { fill: 'water-pale', stroke: 'water' },
      [[keyX, compact ? y + 33 : dead ? y + 4 : y + 13]],
      'paper',
    ),
    dead > 0 &&
      space.keyed(
        deadText,
        { fill: 'amber-hatch', stroke: 'amber' },
        [compact ? [textWidth(liveText) + SWATCH_WIDTH + 12, y + 33] : [keyX, y + 20]],
        'paper',
      ),
    rivalBytes !== undefined &&
      rivalBytes > 0 &&
      rivalBytes !== total.bytes && [
        line(x(rivalBytes), y - 4, x(rivalBytes), y + 21, RIVAL_STROKE),
        x(rivalBytes) - left > textWidth(rival!.label) + 8 &&
          onGround(label(x(rivalBytes) - 5, y + 13, rival!.label, { anchor: 'end' }), 'paper'),
      ],
    guessed.map((guess) => guessBadge(guess, x(Number(guess.claim.value)), y + 8.5)),
  ];
}
