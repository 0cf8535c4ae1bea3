import { spanMs } from '../../../sims/core/time.ts';
import {
  RULES,
  type Attempt,
  type MedallionFact,
  type Reason,
  type Result,
  type RuleName,
} from '../../../sims/medallion/index.ts';
import type { Caption } from '../../player/widget.ts';
import { money, type MedallionView } from './look.ts';
import { TEXT } from './text.ts';

/** Picks the reader's language. Captions are many and short, so each keeps its two wordings side by side. */
export const wording =
  ({ lang }: MedallionView) =>
  (en: string, pt: string): string =>
    lang === 'en' ? en : pt;

const list = (names: string[]) => names.join(', ');

function reasonText(view: MedallionView, reason: Reason, step: number): [string, RuleName?] {
  const [say, { run, formats, scenario }] = [wording(view), view];
  switch (reason.kind) {
    case 'rejected': {
      const pct = formats.percent(run.gaugePct(run.timeAt(step)));
      return [
        say(
          `the capacity rejects it, as ${pct} of the next 24 hours is already used`,
          `a capacidade a rejeita, pois ${pct} das próximas 24 horas já foram consumidos`,
        ),
        'throttling',
      ];
    }
    case 'crashed':
      return [
        reason.afterWrite
          ? say('it crashes after its commit', 'ela cai depois do commit')
          : say('it crashes before writing', 'ela cai antes de gravar'),
      ];
    case 'not-found': {
      const { readFrom, defaultLakehouse } = scenario.lake;
      return [
        say(
          `nothing is at ${readFrom}, with ${defaultLakehouse} as the default lakehouse`,
          `não há nada em ${readFrom}, tendo ${defaultLakehouse} como lakehouse padrão`,
        ),
        'paths',
      ];
    }
    case 'broken-shortcut':
      return [TEXT[view.lang].problems[reason.kind], 'shortcuts'];
    case 'new-column': {
      const columns = list(reason.columns);
      const next =
        reason.mode === 'addNewColumns'
          ? say('adds it to its schema and stops', 'a inclui no schema e é interrompido')
          : say('stops until the schema is updated', 'e fica parado até o schema ser atualizado');
      return [
        say(
          `Auto Loader (Databricks) meets the new column ${columns}, so it ${next}`,
          `o Auto Loader (Databricks) encontra a coluna nova ${columns}, ${next}`,
        ),
        'autoLoader',
      ];
    }
    case 'expectation':
      return [
        say(
          `${reason.source} breaks the expectation ${reason.expectation}, so nothing is written`,
          `${reason.source} viola a expectation ${reason.expectation}, e nada é gravado`,
        ),
        'expectations',
      ];
    case 'load-rejected':
      return [
        say(`the loader refuses the batch (${reason.reason})`, `a carga recusa o lote (${reason.reason})`),
      ];
    case 'engine':
      return [
        [reason.errorClass, reason.message.split(/\.(\s|$)/)[0]!.slice(0, 120)].filter(Boolean).join(', '),
      ];
  }
}

function resultText(view: MedallionView, result: Result, step: number): [string, RuleName?] {
  const [say, t, { run, formats, scenario }] = [wording(view), TEXT[view.lang], view];
  const rows = (count: number) => t.rows(formats.number(count));
  const files = (count: number) => t.files(formats.number(count));
  const aside = (count: number, en: string, pt: string) => (count > 0 ? ` ${say(en, pt)}: ${count}.` : '');
  switch (result.kind) {
    case 'ingest': {
      const { method, schemaEvolutionMode } = scenario.ingest;
      const name = t.methods[method] + (method === 'append' ? '' : ' (Databricks)');
      const columns = list(result.unknownColumns);
      const unplaced =
        schemaEvolutionMode === 'rescue'
          ? say(` ${columns} goes into _rescued_data.`, ` ${columns} vai para _rescued_data.`)
          : say(` ${columns} is ignored.`, ` ${columns} é ignorada.`);
      return [
        say(
          `loads ${files(result.files)} into bronze by ${name}, with ${rows(result.sales)} of sales.`,
          `carrega ${files(result.files)} na bronze com ${name}, com ${rows(result.sales)} de vendas.`,
        ) +
          aside(result.again, 'Files loaded again', 'Arquivos carregados de novo') +
          aside(
            method === 'append' ? 0 : result.ignored,
            'Skipped as already loaded',
            'Pulados por já estarem carregados',
          ) +
          (columns && unplaced),
        method,
      ];
    }
    case 'clean':
      return [
        say(
          `casts ${rows(result.read)} to the declared types and keeps ${result.kept} in silver.`,
          `converte ${rows(result.read)} para os tipos declarados e mantém ${result.kept} na silver.`,
        ) +
          aside(result.duplicates, 'Duplicates removed', 'Duplicatas removidas') +
          aside(result.dropped, 'Dropped by an expectation', 'Descartadas por expectation') +
          aside(result.warned, 'Kept with a warning', 'Mantidas com aviso'),
        scenario.silver.expectations.length > 0 ? 'expectations' : undefined,
      ];
    case 'dimension':
      return [
        say(
          `updates the SCD2 dimension. Customer extracts taken: ${result.extracts}. New versions: ${result.versions}.`,
          `atualiza a dimensão SCD2. Extrações de clientes lidas: ${result.extracts}. Versões novas: ${result.versions}.`,
        ) + aside(result.passedOver, 'Older extracts passed over', 'Extrações antigas ignoradas'),
        'history',
      ];
    case 'facts':
      return [
        say(
          `adds ${t.sales(result.added)} to gold, each joined to a version of its customer.`,
          `inclui ${t.sales(result.added)} na gold, ligando cada uma a uma versão do cliente.`,
        ) +
          aside(result.unknown, 'With no known customer', 'Sem cliente conhecido') +
          aside(result.moved, 'Moved to another version', 'Movidas para outra versão'),
        'history',
      ];
    case 'report':
      return [`${say('refreshes from gold.', 'faz o refresh a partir da gold.')} ${verdict(view, step)}`];
    case 'dashboard': {
      const cost = formats.number((run.at(step).fact as Attempt).cuSeconds);
      return [
        say(
          `opens ${files(result.files)} to add up ${formats.number(result.clicks)} clicks, which costs ${cost} CU-s.`,
          `abre ${files(result.files)} para somar ${formats.number(result.clicks)} cliques, o que custa ${cost} CU-s.`,
        ),
        'cost',
      ];
    }
    case 'optimize':
      return [
        say(
          `compacts visits from ${files(result.filesBefore)} to ${result.filesAfter}.`,
          `compacta visits de ${files(result.filesBefore)} para ${result.filesAfter}.`,
        ),
        'compaction',
      ];
    case 'alert':
      return [say('sends its message, and so succeeds.', 'envia a mensagem e tem sucesso.'), 'dependencies'];
  }
}

function verdict(view: MedallionView, step: number): string {
  const [say, { run, formats }] = [wording(view), view];
  const [shown, truth, error] = (['revenue', 'trueRevenue', 'reportError'] as const).map((name) =>
    money(formats, 100 * Number(run.measure(name, step))),
  );
  if (run.measure('reportError', step) === 0)
    return say(
      `Every city is right, with ${shown} in all.`,
      `Todas as cidades estão certas, somando ${shown}.`,
    );
  return shown === truth
    ? say(
        `The total of ${shown} is right, but the cities’ errors add up to ${error}. Pick a city to trace the cause.`,
        `O total de ${shown} está certo, mas os erros por cidade somam ${error}. Escolha uma cidade para rastrear a causa.`,
      )
    : say(
        `The report shows ${shown} where the files hold ${truth}. Pick a city to trace the cause.`,
        `O relatório mostra ${shown}, e os arquivos somam ${truth}. Escolha uma cidade para rastrear a causa.`,
      );
}

function attemptText(view: MedallionView, fact: Attempt, step: number): [string, RuleName?] {
  const say = wording(view);
  const name = fact.activity + (fact.attempt > 1 ? ` (retry ${fact.attempt - 1})` : '');
  const subject = say(`Activity ${name}`, `A atividade ${name}`);
  if (!fact.failure) {
    const [text, rule] = resultText(view, fact.result!, step);
    return [`${subject} ${text}`, rule];
  }
  const [text, rule] = reasonText(view, fact.failure, step);
  const wait = fact.retryMs && view.formats.duration(fact.retryMs - fact.endMs);
  const retry = wait ? say(` It will be retried in ${wait}.`, ` Haverá um retry em ${wait}.`) : '';
  return [`${subject} ${say('fails', 'falha')}: ${text}.${retry}`, rule ?? (wait ? 'retries' : undefined)];
}

function eventText(
  view: MedallionView,
  { event, failure, rows }: Extract<MedallionFact, { kind: 'event' }>,
): [string, RuleName?] {
  const say = wording(view);
  switch (event.do) {
    case 'moveTarget':
      return [
        say(
          `The exports’ folder becomes ${event.to}. A shortcut stores a path, and does not follow.`,
          `A pasta das exportações passa a ser ${event.to}. Um shortcut guarda um caminho e não acompanha.`,
        ),
        'shortcuts',
      ];
    case 'pointShortcut':
      return [
        say(`The shortcut now points to ${event.to}.`, `O shortcut agora aponta para ${event.to}.`),
        'shortcuts',
      ];
    case 'deleteShortcut':
      return [
        say(
          'The shortcut is deleted. The files at its target are untouched.',
          'O shortcut é excluído. Os arquivos no destino ficam intactos.',
        ),
        'shortcuts',
      ];
    case 'loseCheckpoint':
      return [
        say(
          'The checkpoint is lost. Auto Loader, if in use, forgets which files it has loaded.',
          'O checkpoint é perdido. O Auto Loader, se estiver em uso, esquece quais arquivos já carregou.',
        ),
        'autoLoader',
      ];
    case 'updateSchema':
      return [
        say('Auto Loader’s schema is updated by hand.', 'O schema do Auto Loader é atualizado à mão.'),
        'autoLoader',
      ];
    case 'rerun':
      return [
        say(`Someone runs ${event.pipeline} again.`, `Alguém executa ${event.pipeline} de novo.`),
        'triggers',
      ];
    case 'select': {
      const answer = failure
        ? say(
            'there is no such table. Files, even behind a shortcut, are not one',
            'essa tabela não existe. Arquivos, mesmo por um shortcut, não são tabela',
          )
        : TEXT[view.lang].rows(String(rows));
      return [`SELECT * FROM ${event.table}: ${answer}.`, 'shortcuts'];
    }
    case 'crash':
      return [''];
  }
}

function factText(view: MedallionView, step: number): [string, RuleName?] {
  const [say, t, { run, formats, scenario }] = [wording(view), TEXT[view.lang], view];
  const { fact, tables } = run.at(step);
  switch (fact.kind) {
    case 'attempt':
      return attemptText(view, fact, step);
    case 'event':
      return eventText(view, fact);
    case 'start': {
      const { shortcut, target } = scenario.lake;
      return [
        say(
          `Two empty lakehouses. In shop, ${shortcut} is a shortcut to ${target} in landing.`,
          `Dois lakehouses vazios. Em shop, ${shortcut} é um shortcut para ${target} em landing.`,
        ),
        'shortcuts',
      ];
    }
    case 'end':
      return [`${say('The last day ends.', 'O último dia termina.')} ${verdict(view, step)}`];
    case 'landed': {
      const rows = t.rows(formats.number(fact.rows));
      const shown = run.measure('shortcutFiles', step)
        ? say(
            ' The shortcut shows it at once; nothing is copied.',
            ' O shortcut o mostra na hora; nada é copiado.',
          )
        : '';
      const over = fact.replaces
        ? say(', over the file of that name', ', no lugar do arquivo de mesmo nome')
        : '';
      return [
        say(`${fact.file} lands with ${rows}${over}.`, `${fact.file} chega com ${rows}${over}.`) + shown,
        'shortcuts',
      ];
    }
    case 'skipped': {
      const status = {
        succeeded: say('succeeded', 'teve sucesso'),
        failed: say('failed', 'falhou'),
        skipped: say('was skipped', 'foi pulada'),
      }[fact.parentStatus];
      return [
        say(
          `Activity ${fact.activity} is skipped, because ${fact.parent} ${status}.`,
          `A atividade ${fact.activity} é pulada, porque ${fact.parent} ${status}.`,
        ),
        'dependencies',
      ];
    }
    case 'run-ended': {
      const [counted, failed] = [list(fact.deciders), list(fact.failed)];
      const outcome = fact.succeeded ? 'Succeeded' : 'Failed';
      const despite =
        fact.succeeded && failed
          ? say(`, although ${failed} failed`, `, embora ${failed} tenha falhado`)
          : '';
      return [
        say(
          `The ${fact.run.pipeline} run ends as ${outcome}${despite}. Only the last activity that ran on each branch counts: ${counted}.`,
          `A execução de ${fact.run.pipeline} termina como ${outcome}${despite}. Só conta a última atividade que rodou em cada ramo: ${counted}.`,
        ),
        'runOutcome',
      ];
    }
    case 'streamed': {
      const every = formats.duration(spanMs(scenario.stream!.trigger));
      const files = t.files(formats.number(tables['silver.visits']!.files));
      return [
        say(
          `With a trigger every ${every}, the stream has added ${t.files(String(fact.batches))} in 3 hours, one a micro-batch. Table visits has ${files}.`,
          `Com trigger a cada ${every}, o stream criou ${t.files(String(fact.batches))} em 3 horas, um por micro-batch. A tabela visits tem ${files}.`,
        ),
        'microBatches',
      ];
    }
  }
}

export function captionOf(view: MedallionView, step = view.step): Caption {
  const [text, rule] = factText(view, step);
  return { text, rule: rule && RULES[rule] };
}
