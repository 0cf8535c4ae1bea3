/** How we know a rule: seen on the real engine, read in the vendor's documents, or chosen by us. */
export type Evidence = 'recorded' | 'documented' | 'assumed';

export interface Rule {
  evidence: Evidence;
  source?: { title: string; url: string; edition?: string };
}

export const ASSUMED: Rule = { evidence: 'assumed' };

export const documented = (title: string, url: string, edition?: string): Rule => ({
  evidence: 'documented',
  source: { title, url, edition },
});

/** A page of Microsoft Learn. */
export const learn = (title: string, path: string, edition?: string): Rule =>
  documented(title, `https://learn.microsoft.com/${path}`, edition);

/** The same source, for a rule that we also saw on the engine. */
export const recorded = (rule: Rule): Rule => ({ ...rule, evidence: 'recorded' });

/** The same source, for a rule that it only comes near. */
export const assumed = (rule: Rule): Rule => ({ ...rule, evidence: 'assumed' });
