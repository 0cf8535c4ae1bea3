// Sentences about two writers at once.
import { clashes } from '../reasons.ts';
import { WRITERS, type FactTexts } from '../words.ts';

export const races = {
  'race-read': (fact, { say, files }) =>
    say(
      `${WRITERS[fact.writer]} starts from version ${fact.version} and reads ${files(fact.files)}. `,
      `${WRITERS[fact.writer]} parte da versão ${fact.version} e lê ${files(fact.files)}. `,
    ) +
    (fact.blindAppend
      ? say('It is a blind append.', 'É um blind append.')
      : say('Nothing is locked.', 'Não há lock.')),
  'race-write': (fact, { say, files }) =>
    say(
      `${WRITERS[fact.writer]} writes ${files(fact.filesWritten)}, which no reader sees until a commit says so.`,
      `${WRITERS[fact.writer]} grava ${files(fact.filesWritten)}, que ninguém enxerga antes do commit.`,
    ),
  'race-check': (fact, words) => {
    const { say } = words;
    const failed = fact.checks.find(({ outcome }) => outcome === 'failed');
    return (
      say(
        `Version ${fact.takenVersion} is taken, so B checks that ${fact.winner} under ${fact.isolation}: `,
        `A versão ${fact.takenVersion} já existe, e B confere esse ${fact.winner} sob ${fact.isolation}: `,
      ) +
      (failed
        ? `${say('', 'o writer ')}A ${clashes(words)[failed.check]}.`
        : say('no conflict.', 'sem conflito.'))
    );
  },
  'race-retry': (fact, { say }) =>
    say(
      `B commits the same files as version ${fact.version}. Its work is not redone.`,
      `B faz commit dos mesmos arquivos como versão ${fact.version}, sem refazer o trabalho.`,
    ),
  'race-lost': (fact, { say, files }) =>
    say(
      `B fails with ${fact.exception}, and leaves ${files(fact.orphanedFiles)} on disk for VACUUM.`,
      `B falha com ${fact.exception} e deixa ${files(fact.orphanedFiles)} no disco para o VACUUM.`,
    ),
  'race-idle': (fact, { say }) =>
    `${WRITERS[fact.writer]} ${
      {
        failed: say('has already failed', 'já falhou'),
        'no-change': say('has nothing to commit', 'não tem o que gravar'),
        'version-free': say('finds its version free', 'encontra sua versão livre'),
      }[fact.because]
    }.`,
} satisfies Partial<FactTexts>;
