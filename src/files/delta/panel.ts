import { html } from 'lit';
import type { DeltaRun, DeltaScenario } from '../../../sims/delta/index.ts';
import { codeBlock } from '../../player/copy.ts';
import type { View } from '../../player/widget.ts';
import type { FilesPanel } from '../discovery.ts';
import { say } from '../say.ts';
import { folderName } from './export.ts';

const NOTE = say(
  'The zip holds real Parquet files and the log of each simulated table, as they are at this step. A table that you opened is not written back; CREATE TABLE … AS SELECT makes a simulated one from it.',
  'O zip contém arquivos Parquet reais e o log de cada tabela simulada, como estão neste passo. Uma tabela que você abriu não é regravada; CREATE TABLE … AS SELECT cria uma simulada a partir dela.',
);
const HOW = say('How to read the zip', 'Como ler o zip');
const TITLE = say('Python, after unzipping', 'Python, depois de descompactar');

/** Stands under the export's button. */
export const panel: FilesPanel<View<DeltaScenario, DeltaRun>> = ({ run, step, lang }) => {
  const name = run.tableNames(step).at(-1) ?? 't';
  const code = `from deltalake import DeltaTable, QueryBuilder

table = DeltaTable("${folderName(name)}")
print(table.history())
print(QueryBuilder().register("t", table).execute("SELECT * FROM t").read_all())`;
  return html`<details>
    <summary>${HOW[lang]}</summary>
    <p class="small">${NOTE[lang]}</p>
    ${codeBlock(TITLE[lang], code, lang)}
  </details>`;
};
