import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { background, interactive, noLargerThan, scenario } from './common.ts';

const refresh = background('Refresh', '09:00', 5_529_600, { duration: '20s' });
const page = interactive('Power BI', '09:06', 2560, { count: 30, duration: '20s' });

export const reportPage: Lesson = {
  format: 1,
  id: 'report-page',
  title: say('Can one report page overload an F128?', 'Uma página de relatório sobrecarrega um F128?'),
  skills: ['optimize-queries'],
  scenario: scenario({ sku: 'F128', start: '09:00', duration: '25m', jobs: [refresh, page] }),
  predict: {
    step: 11,
    text: say(
      'Refreshes hold this F128 at {utilizationPct}. One user opens a page of 30 visuals, and each uses {jobCuSeconds@-1}. Where does utilization go?',
      'Os refreshes mantêm este F128 em {utilizationPct}. Um usuário abre uma página com 30 visuais, e cada um usa {jobCuSeconds@-1}. Para onde vai a utilização?',
    ),
    options: [
      {
        label: say('It hardly moves', 'Quase não muda'),
        claims: [is('utilizationPct', 'about', 51)],
        reply: say(
          'Interactive work is spread over 5 minutes, not 24 hours.',
          'O uso interativo é distribuído por 5 minutos, não 24 horas.',
        ),
      },
      {
        label: say('It stops at 100%', 'Trava em 100%'),
        claims: [is('utilizationPct', 'about', 100)],
        reply: say('It has no ceiling. The excess becomes debt.', 'Ela não tem teto. O excesso vira dívida.'),
      },
      {
        label: say('To about 250%', 'Vai a uns 250%'),
        claims: [is('utilizationPct', 'about', 250)],
        reply: say(
          'One page takes it to {utilizationPct}.',
          'Uma só página leva a utilização a {utilizationPct}.',
        ),
      },
    ],
  },
  run: { step: 12 },
  explain: [
    {
      step: 19,
      rule: 'interactiveWindow',
      ui: { panel: 'timepoint', number: 'utilizationPct' },
      text: say(
        'Every visual is its own query, charged for the time of all the cores it used. They all land in the same ten timepoints: [reed] {interactive} on top of [water] {background}, against a budget of {budget}.',
        'Cada visual é uma consulta, cobrada pelo tempo de todos os núcleos que usou. Todas caem nos mesmos dez timepoints: [reed] {interactive} em cima de [water] {background}, contra um orçamento de {budget}.',
      ),
    },
  ],
  turn: {
    step: 19,
    ui: { job: '1' },
    panels: ['jobs'],
    text: say('Tune the page to fit the capacity.', 'Otimize a página para caber na capacidade.'),
    hint: say(
      'Lower its CU-s: half of the budget is free.',
      'Reduza os CU-s dela: metade do orçamento está livre.',
    ),
    goal: [
      is('peakUtilizationPct', '<=', 100),
      is('submitted', '>=', 21, { label: say('At least 20 visuals', 'Ao menos 20 visuais') }),
      is('background', '>=', 1920, { label: say('The refresh still runs', 'O refresh ainda roda') }),
      noLargerThan(128),
    ],
    solution: { jobs: [refresh, { ...page, cuSeconds: 600 }] },
  },
};
