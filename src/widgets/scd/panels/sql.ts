import { html, nothing } from 'lit';
import { loadSql, setupSql, type SqlGap, type SqlTrap } from '../../../../sims/scd/index.ts';
import { paragraph } from '../../../figure/controls.ts';
import { choiceField } from '../../../figure/fields.ts';
import type { Localized } from '../../../figure/language.ts';
import { codeBlock } from '../../../player/copy.ts';
import { reveal } from '../../../player/on-drawn.ts';
import { loadAt, type ScdPanel } from '../look.ts';
import { TEXT } from '../text.ts';

const NOTES: Localized<Record<SqlGap | SqlTrap, string>> = {
  en: {
    'out-of-order-cdc': 'Out-of-order CDC has no simple SQL: it takes a table of every past event.',
    'same-instant': 'This SQL refuses to close a version at the instant when it began.',
    'no-transaction': 'Spark commits each statement alone. After a failure, run the load again.',
    'trailing-spaces': 'T-SQL ignores trailing spaces when it compares.',
    'rows-not-included': 'Fill the staging table yourself.',
    'update-all': 'UPDATE SET * fails on Spark without is_deleted in the source, and T-SQL has none.',
    textbook: 'The recipe’s faults are left in. Read it; do not copy it.',
    'current-lookup': 'A late sale will join the wrong version.',
    'strict-filter': '> loses rows stamped at the mark.',
    'strict-update': '> skips a change with the same stamp.',
    'no-lookback': 'With no look-back, a late commit is lost.',
    'no-dedupe': 'A key that comes twice fails or is duplicated.',
    'delete-by-batch': 'Every unchanged row will be deleted.',
    'deletes-unseen': 'Deletes in the source are never seen.',
    'text-mark': 'As text, SO10 is below SO9.',
  },
  pt: {
    'out-of-order-cdc':
      'CDC fora de ordem não tem SQL simples: exige uma tabela com todos os eventos passados.',
    'same-instant': 'Este SQL se recusa a fechar uma versão no instante em que ela começou.',
    'no-transaction': 'No Spark, cada comando é um commit. Após uma falha, rode a carga de novo.',
    'trailing-spaces': 'O T-SQL ignora espaços finais ao comparar.',
    'rows-not-included': 'Carregue a tabela de staging antes de rodar.',
    'update-all': 'UPDATE SET * falha no Spark sem is_deleted na origem, e não existe em T-SQL.',
    textbook: 'Os erros do script da apostila foram mantidos. Leia, mas não copie.',
    'current-lookup': 'Uma venda atrasada se ligará à versão errada.',
    'strict-filter': '> perde linhas com a data da marca.',
    'strict-update': '> pula uma mudança com a mesma data.',
    'no-lookback': 'Sem look-back, um commit atrasado se perde.',
    'no-dedupe': 'Uma chave repetida faz o MERGE falhar ou entra duplicada.',
    'delete-by-batch': 'Toda linha sem mudança será excluída.',
    'deletes-unseen': 'Exclusões na origem nunca são vistas.',
    'text-mark': 'Como texto, SO10 é menor que SO9.',
  },
};

const DIALECTS = { warehouse: 'Warehouse T-SQL', spark: 'Spark SQL' };

export const sqlPanel: ScdPanel = {
  id: 'sql',
  title: { en: 'SQL', pt: 'SQL' },
  render({ scenario, run, step, ui, lang, setUi }) {
    const t = TEXT[lang];
    const load = loadAt(run, step);
    const dialect = ui.dialect === 'spark' ? 'spark' : 'warehouse';
    const scripts = {
      ...(load && { loader: `${t.load} ${load.index + 1}` }),
      ...(load && scenario.rival && { rival: t.sides.rival }),
      setup: 'CREATE',
    };
    const offered = Object.keys(scripts) as (keyof typeof scripts)[];
    const script = offered.find((each) => each === ui.script) ?? offered[0]!;
    const { statements, gaps, traps } =
      script === 'setup'
        ? { statements: setupSql(scenario, dialect), gaps: [], traps: [] }
        : loadSql(scenario, load!.index, dialect, script);
    const phase = load?.phases[step - load.firstStep];
    const mergeDeletes = phase === 'delete' && scenario.highWaterMark?.softDelete === 'not-in-batch';
    const parts = statements.map(({ sql, phase: own }) => ({
      text: sql,
      current: own === (mergeDeletes ? 'merge' : phase),
    }));
    const notes = (names: (SqlGap | SqlTrap)[], look?: 'problem' | 'small') =>
      paragraph(names.map((name) => NOTES[lang][name]).join(' '), look);
    return html`<p class="row">
        ${choiceField(lang === 'en' ? 'Dialect' : 'Dialeto', dialect, DIALECTS, (dialect) => setUi({ dialect }))}
        ${choiceField<string>('Script', script, scripts, (script) => setUi({ script }))}
      </p>
      ${notes(traps, 'problem')}
      <div class="sql wrapped" ${reveal([step, dialect, script].join())}>
        ${parts.length > 0 ? codeBlock(DIALECTS[dialect], parts, lang) : nothing}
      </div>
      ${notes(gaps, parts.length > 0 ? 'small' : undefined)}`;
  },
};
