import { fitted, textWidth, wrapped } from '../../../figure/labels.ts';
import { label, rect, type Figure } from '../../../figure/marks.ts';
import { clamp } from '../../../figure/scale.ts';
import { hasTable, lookOf, type DeltaView } from '../look.ts';
import { stamp, WORDS } from '../words.ts';
import { drawBands } from './bands.ts';
import { contentText, drawLanes, laneHeights, lanesOf } from './lanes.ts';
import { COMPACT_WIDTH, plotOf } from './plot.ts';
import { drawStorage } from './storage.ts';
import { drawColumns, drawVersionLine } from './versions.ts';

const PHONE_PLOT_PX = { least: 110, most: 300 };

/** Commits are columns, and each file is a bar from the commit that adds it to the one that removes it. */
export function strataFigure(view: DeltaView): Figure {
  const { width, lang } = view;
  const { say, files, rows, bytes } = WORDS[lang];
  const look = lookOf(view);
  if (!hasTable(look)) {
    const [alt, height] = [
      say(
        'No table yet. Its commits and files will appear here.',
        'Ainda não há tabela. Os commits e arquivos aparecerão aqui.',
      ),
      view.height ?? 120,
    ];
    const lines = wrapped(alt, width - 24).map((text, index) =>
      label(width / 2, height / 2 + 18 * index, text, { anchor: 'middle', colour: 'soft' }),
    );
    return { width, height, alt, marks: [rect(0, 0, width, height, { fill: 'well' }), lines] };
  }

  const { table, frame } = look;
  const compact = width < COMPACT_WIDTH;
  const [top, footer] = compact ? [76, 80] : [58, 52];
  const { least, most } = laneHeights(compact);
  const height =
    view.height ?? top + footer + clamp(table.fileCount * most + 6, PHONE_PLOT_PX.least, PHONE_PLOT_PX.most);
  const bottom = Math.max(top + 20, height - footer);
  const lanes = lanesOf(look, (bottom - top - 6) / least);
  const labelsPx = Math.max(
    0,
    ...(lanes ?? []).map(([file]) => textWidth(`#${file!.number}   ${contentText(file!, look)}`)),
  );
  const plot = plotOf(table, width, top, bottom, labelsPx);
  const [now, { version, rowCount, fileCount }] = [stamp(frame.timeMs).slice(0, 16), table.at];
  return {
    width,
    height,
    alt: `${table.name}, v${version}: ${rows(rowCount)}, ${files(fileCount)}. ${say('On disk', 'No disco')}: ${files(table.storage.total.files)}, ${bytes(table.storage.total.bytes)}.`,
    marks: [
      label(
        0,
        compact ? 13 : top - 8,
        fitted(table.name, compact ? width - 130 : plot.left - 12, { bold: true }),
        { bold: true },
      ),
      label(width, compact ? 13 : top - 8, now, { anchor: 'end', colour: 'soft' }),
      drawColumns(view, look, plot),
      // On a phone the labels cross the plot, and the line must pass behind them.
      compact && drawVersionLine(view, look, plot),
      lanes ? drawLanes(view, look, plot, lanes) : drawBands(view, look, plot),
      !compact && drawVersionLine(view, look, plot),
      drawStorage(view, look, plot, height - (compact ? 37 : 23)),
    ],
  };
}
