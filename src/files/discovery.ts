import type { View } from '../player/widget.ts';
import type { Imported, Importer } from './importer.ts';

/**
 * What a simulator adds to the "Your data" panel, such as an export. `src/files/<sim>/panel.ts` exports one,
 * named `panel`. `imported` is the last import, if there has been one; the scenario may have changed since.
 */
export type FilesPanel<V extends View = View, Details = unknown> = (
  view: V,
  imported: Imported<Details> | undefined,
) => unknown;

const IMPORTERS = import.meta.glob<Importer>('./*/importer.ts', { import: 'importer' });
const PANELS = import.meta.glob<FilesPanel>('./*/panel.ts', { import: 'panel' });

export const hasImporter = (sim: string): boolean => `./${sim}/importer.ts` in IMPORTERS;

export async function loadReaders(sim: string): Promise<{ importer: Importer; panel?: FilesPanel }> {
  const [importer, panel] = await Promise.all([
    IMPORTERS[`./${sim}/importer.ts`]!(),
    PANELS[`./${sim}/panel.ts`]?.(),
  ]);
  return { importer, panel };
}
