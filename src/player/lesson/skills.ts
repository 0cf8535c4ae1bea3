import type { Localized } from '../../figure/language.ts';

/** The DP-700 skills that lessons teach, paraphrased from Microsoft's study guide, under its three areas. */
export const SKILL_AREAS: { title: Localized; skills: Record<string, Localized> }[] = [
  {
    title: {
      en: 'Implement and manage an analytics solution',
      pt: 'Implementar e gerenciar uma solução de análise',
    },
    skills: {
      'configure-workspace': {
        en: 'Configure workspace and capacity settings',
        pt: 'Configurar workspaces e capacidades',
      },
      orchestrate: {
        en: 'Orchestrate with schedules, triggers and pipelines',
        pt: 'Orquestrar com agendamentos, gatilhos e pipelines',
      },
    },
  },
  {
    title: { en: 'Ingest and transform data', pt: 'Ingerir e transformar dados' },
    skills: {
      'load-patterns': {
        en: 'Design full and incremental loads',
        pt: 'Projetar cargas completas e incrementais',
      },
      'dimensional-model': {
        en: 'Prepare data for a dimensional model',
        pt: 'Preparar dados para um modelo dimensional',
      },
      'transform-data': {
        en: 'Transform data with PySpark, SQL and KQL',
        pt: 'Transformar dados com PySpark, SQL e KQL',
      },
      shortcuts: { en: 'Create and manage shortcuts', pt: 'Criar e gerenciar shortcuts' },
      'dirty-data': {
        en: 'Handle duplicate, missing and late data',
        pt: 'Tratar dados duplicados, ausentes e atrasados',
      },
      'streaming-engine': { en: 'Choose a streaming engine', pt: 'Escolher uma engine de streaming' },
      'process-streams': {
        en: 'Process streams with Eventstream, Spark and KQL',
        pt: 'Processar streams com Eventstream, Spark e KQL',
      },
      windowing: { en: 'Create windowing functions', pt: 'Criar funções de janela' },
    },
  },
  {
    title: {
      en: 'Monitor and optimize an analytics solution',
      pt: 'Monitorar e otimizar uma solução de análise',
    },
    skills: {
      'monitor-items': {
        en: 'Monitor ingestion and transformation',
        pt: 'Monitorar ingestão e transformação',
      },
      'monitor-refresh': {
        en: 'Monitor semantic model refresh',
        pt: 'Monitorar o refresh de modelos semânticos',
      },
      'resolve-errors': { en: 'Identify and resolve errors', pt: 'Identificar e resolver erros' },
      'optimize-tables': { en: 'Optimize a lakehouse table', pt: 'Otimizar uma tabela do lakehouse' },
      'optimize-spark': { en: 'Optimize Spark performance', pt: 'Otimizar o desempenho do Spark' },
      'optimize-queries': { en: 'Optimize query performance', pt: 'Otimizar o desempenho de consultas' },
    },
  },
];
