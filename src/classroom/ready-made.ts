import { say } from '../player/lesson/write.ts';
import type { ClassPlan } from './class.ts';

type Words = [en: string, pt: string];

const plan = (title: Words, intro: Words, closing: Words, lessons: [string, ...Words][]): ClassPlan => ({
  format: 1,
  kind: 'class',
  title: say(...title),
  intro: say(...intro),
  closing: say(...closing),
  lessons: lessons.map(([lesson, ...notes]) => ({ lesson, notes: say(...notes) })),
});

/** Links name these by their keys, so a key is never renamed. */
export const READY_MADE: Record<string, ClassPlan> = {
  tour: plan(
    ['Fabric is not what it looks like', 'O Fabric não é o que parece'],
    [
      'A first class: one surprise after another, from every simulator. No experience is needed.',
      'Uma primeira aula: uma surpresa atrás da outra, de todos os simuladores. Não exige experiência.',
    ],
    [
      'Each surprise came from state that you could not see. When Fabric puzzles you, ask what it is remembering.',
      'Cada surpresa veio de um estado que você não via. Quando o Fabric intrigar, pergunte o que ele está guardando.',
    ],
    [
      [
        'capacity/smoothing',
        'Set the habit here: everyone raises a hand for a letter before you press on.',
        'Crie o hábito aqui: todos levantam a mão por uma letra antes de você avançar.',
      ],
      [
        'delta/update',
        'Ask first how one would change a line in the middle of a ZIP file. Parquet is no different.',
        'Pergunte antes como se mudaria uma linha no meio de um arquivo ZIP. Com Parquet é igual.',
      ],
      [
        'scd/move',
        'Ask who in the room would want the sale to move. Both wishes are fair, which is why there are types.',
        'Pergunte quem gostaria que a venda mudasse de cidade. Os dois desejos são legítimos, e por isso existem os tipos.',
      ],
      [
        'streaming/tide',
        'Name the two axes first: when it happened, and when we heard of it.',
        'Apresente antes os dois eixos: quando aconteceu e quando ficamos sabendo.',
      ],
      [
        'medallion/retry',
        'Here the four subjects meet. Ask what the load would have had to remember.',
        'Aqui os quatro assuntos se encontram. Pergunte o que a carga precisaria ter lembrado.',
      ],
    ],
  ),
  capacity: plan(
    ['Why is my capacity throttled?', 'Por que minha capacidade sofre throttling?'],
    [
      'Smoothing, debt and the three gauges, then an incident to get out of.',
      'Smoothing, dívida e os três medidores; depois, um incidente para resolver.',
    ],
    [
      'Throttling looks at the future that you have already spent. Time pays that debt, or money does.',
      'O throttling olha para o futuro que você já gastou. Quem paga essa dívida é o tempo ou o dinheiro.',
    ],
    [
      [
        'capacity/smoothing',
        'Write the division on the board: the job’s CU-seconds over 2,880 timepoints.',
        'Escreva a divisão no quadro: os CU-segundos do job sobre 2.880 timepoints.',
      ],
      [
        'capacity/debt',
        'Keep the two words apart: smoothing spreads usage, burndown pays debt.',
        'Separe as duas palavras: o smoothing espalha o uso, o burndown paga a dívida.',
      ],
      [
        'capacity/gauge',
        'Ask what the gauge is a percentage of. Microsoft prints no formula: ours fits its worked examples.',
        'Pergunte de que o medidor é porcentagem. A Microsoft não publica a fórmula: a nossa bate com os exemplos dela.',
      ],
      [
        'capacity/night',
        'Someone will have read the opposite advice. Ask what moving a job does still help with, such as queues for Spark cores.',
        'Alguém terá lido o conselho oposto. Pergunte em que mover um job ainda ajuda, como na fila por cores do Spark.',
      ],
      [
        'capacity/who-first',
        'Ask who gets the complaint, and who caused it.',
        'Pergunte quem recebe a reclamação e quem a causou.',
      ],
      [
        'capacity/pause',
        'Prices are an example. Have the room look up its own region’s.',
        'Os preços são um exemplo. Peça à turma que consulte os da sua região.',
      ],
      [
        'capacity/way-out',
        'Have each wrong option ruled out by a phrase of the question, as in the exam.',
        'Peça que eliminem cada alternativa errada por um trecho do enunciado, como na prova.',
      ],
    ],
  ),
  delta: plan(
    ['Inside a Delta table', 'Por dentro de uma tabela Delta'],
    [
      'Files, the log, time travel and upkeep, with the real SQL.',
      'Arquivos, log, time travel e manutenção, com o SQL de verdade.',
    ],
    [
      'Files never change. The log says which of them count, and only VACUUM deletes one.',
      'Os arquivos nunca mudam. O log diz quais valem, e só o VACUUM apaga algum.',
    ],
    [
      [
        'delta/update',
        'Ask first how one would change a line in the middle of a ZIP file. Parquet is no different.',
        'Pergunte antes como se mudaria uma linha no meio de um arquivo ZIP. Com Parquet é igual.',
      ],
      [
        'delta/delete',
        'Ask why anyone would design a DELETE that frees nothing. The next two lessons answer.',
        'Pergunte por que alguém criaria um DELETE que não libera nada. As duas próximas lições respondem.',
      ],
      [
        'delta/vacuum-clock',
        'Have the room say from which moment the seven days count.',
        'Peça à turma que diga a partir de que momento contam os sete dias.',
      ],
      [
        'delta/vacuum',
        'This one runs on Runtime 1.3. Delta 4.1 refuses such a version even before VACUUM.',
        'Esta roda no Runtime 1.3. O Delta 4.1 recusa uma versão assim antes mesmo do VACUUM.',
      ],
      [
        'delta/small-files',
        'Keep two costs apart: what a query reads, and what the disk holds.',
        'Separe dois custos: o que a consulta lê e o que o disco guarda.',
      ],
      [
        'delta/merge',
        'Ask what a primary key would have done. A Delta table enforces none.',
        'Pergunte o que uma chave primária teria feito. Uma tabela Delta não impõe nenhuma.',
      ],
      [
        'delta/writers',
        'Two volunteers can act it out: each reads the version number, and both try to write the next.',
        'Dois voluntários podem encenar: cada um lê o número da versão, e ambos tentam gravar a seguinte.',
      ],
    ],
  ),
  history: plan(
    ['Keeping history without losing sales', 'Guardar o histórico sem perder vendas'],
    [
      'Slowly changing dimensions and incremental loads, and where the textbook recipe breaks.',
      'Dimensões de mudança lenta e cargas incrementais, e onde o script da apostila quebra.',
    ],
    [
      'None of these faults raised an error. Test a load with a NULL, a duplicate, a late row and a quiet day.',
      'Nenhuma dessas falhas gerou erro. Teste a carga com um NULL, uma duplicata, uma linha atrasada e um dia parado.',
    ],
    [
      [
        'scd/move',
        'Point out that the sale joins the surrogate key, not the customer.',
        'Destaque que a venda se liga à chave substituta, não ao cliente.',
      ],
      [
        'scd/types',
        'Ask for a column of each type from their own work.',
        'Peça um exemplo de coluna de cada tipo, tirado do trabalho deles.',
      ],
      [
        'scd/null',
        "Write NULL <> 'Natal' on the board, and take a vote: true, false or neither.",
        "Escreva NULL <> 'Natal' no quadro e vote: verdadeiro, falso ou nenhum dos dois.",
      ],
      [
        'scd/duplicate',
        'Fabric enforces no key, so the load itself must refuse duplicates.',
        'O Fabric não impõe chaves, então a própria carga precisa recusar duplicatas.',
      ],
      [
        'scd/late-sale',
        'Ask on which days joining the current row is right.',
        'Pergunte em que dias ligar à linha atual dá certo.',
      ],
      ['scd/early-sale', 'The name to remember is inferred member.', 'O nome a guardar é membro inferido.'],
      [
        'scd/quiet-day',
        'Read the MERGE aloud first, and ask whether anyone would reject it in a review.',
        'Leia o MERGE em voz alta antes e pergunte se alguém o reprovaria em uma revisão.',
      ],
    ],
  ),
  streaming: plan(
    ['Late events in three engines', 'Eventos atrasados em três engines'],
    [
      'Windows and watermarks in Spark, Eventstream and KQL.',
      'Janelas e watermarks no Spark, no Eventstream e no KQL.',
    ],
    [
      'A final answer means that the engine stopped waiting. Choose how long it waits, and know what becomes of the rest.',
      'Uma resposta final significa que a engine parou de esperar. Escolha quanto ela espera e saiba o que acontece com o resto.',
    ],
    [
      [
        'streaming/tide',
        'Name the two axes first: when it happened, and when we heard of it.',
        'Apresente antes os dois eixos: quando aconteceu e quando ficamos sabendo.',
      ],
      [
        'streaming/late',
        'Spark promises only that newer data is kept. It never promises to drop.',
        'O Spark só promete manter os dados mais novos. Ele nunca promete descartar.',
      ],
      [
        'streaming/quiet',
        'Ask how they would notice this in production. Nothing fails.',
        'Pergunte como notariam isso em produção. Nada falha.',
      ],
      [
        'streaming/dedup',
        'Ask how long after the first try a retry can come. That is the delay to set.',
        'Pergunte quanto tempo depois da primeira tentativa pode vir um reenvio. Esse é o atraso a configurar.',
      ],
      [
        'streaming/out-of-order',
        'Say that the engine changes here. Eventstream’s rules come from the Stream Analytics documents.',
        'Avise que a engine muda aqui. As regras do Eventstream vêm da documentação do Stream Analytics.',
      ],
      [
        'streaming/sliding',
        'List the five Eventstream windows: tumbling, hopping, sliding, session and snapshot.',
        'Liste as cinco janelas do Eventstream: tumbling, hopping, sliding, session e snapshot.',
      ],
      [
        'streaming/which-engine',
        'Ask what is given up by choosing the engine that never closes a window.',
        'Pergunte do que se abre mão ao escolher a engine que nunca fecha uma janela.',
      ],
    ],
  ),
  medallion: plan(
    ['From a CSV file to a report', 'Do arquivo CSV ao relatório'],
    [
      'One small shop’s bronze, silver and gold, and what goes wrong in a week. It is best given last.',
      'As camadas bronze, silver e gold de uma pequena loja, e o que dá errado em uma semana. Melhor deixá-la por último.',
    ],
    [
      'A green run proves that the jobs ended, not that the report is right. Check the total against the source.',
      'Uma execução verde prova que os jobs terminaram, não que o relatório está certo. Confira o total com a origem.',
    ],
    [
      [
        'medallion/first',
        'Count the copies of the data aloud as they appear. A shortcut is not one.',
        'Conte em voz alta as cópias dos dados à medida que surgem. Um shortcut não é uma.',
      ],
      [
        'medallion/inference',
        'Ask for other codes that begin with a zero, such as postcodes.',
        'Peça outros códigos que começam com zero, como CEP e CPF.',
      ],
      [
        'medallion/dirty',
        'Ask who should decide what becomes of a bad row: the engineer or the business.',
        'Pergunte quem deve decidir o destino de uma linha ruim: a engenharia ou o negócio.',
      ],
      [
        'medallion/retry',
        'The word to remember is idempotent: twice gives the same as once.',
        'A palavra a guardar é idempotente: duas vezes dá no mesmo que uma.',
      ],
      [
        'medallion/green-run',
        'Ask who in the room watches only the colour of the run.',
        'Pergunte quem da turma olha só a cor da execução.',
      ],
      [
        'medallion/small-files',
        'Have the room trace the chain: the trigger, the files, the dashboard’s cost, the throttling.',
        'Peça à turma que refaça a cadeia: o gatilho, os arquivos, o custo do dashboard, o throttling.',
      ],
    ],
  ),
  exam: plan(
    [
      'DP-700 review: which option, and why not the others?',
      'Revisão DP-700: qual alternativa, e por que não as outras?',
    ],
    [
      'Questions in the style of the exam. The simulator runs every option.',
      'Questões no estilo da prova. O simulador roda cada alternativa.',
    ],
    [
      'Find the constraint in the question first. Each wrong option breaks one.',
      'Ache primeiro a restrição do enunciado. Cada alternativa errada viola uma.',
    ],
    [
      [
        'capacity/way-out',
        'There are two constraints: the five minutes and the running ETL.',
        'Há duas restrições: os cinco minutos e o ETL em execução.',
      ],
      [
        'delta/skipping',
        'The deciding words are “filters on one customer”.',
        'O que decide é o filtro por um único cliente.',
      ],
      [
        'scd/types',
        'The deciding words are “from the one row”.',
        'O que decide é obter as duas cidades de uma única linha.',
      ],
      [
        'streaming/which-engine',
        'The deciding words are “no bound on how late”.',
        'O que decide é não haver limite para o atraso.',
      ],
      [
        'medallion/new-column',
        'There are two constraints: the column must arrive, and nobody may step in.',
        'Há duas restrições: a coluna precisa chegar, e ninguém pode intervir.',
      ],
    ],
  ),
};
