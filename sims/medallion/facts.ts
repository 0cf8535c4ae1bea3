import type { RejectionReason } from '../scd/index.ts';
import type { Work } from './cost.ts';
import type { PathProblem } from './lake/onelake.ts';
import type { Status } from './pipeline.ts';
import type { ActivityKind, Feed, TimedEvent } from './scenario.ts';

/** What an activity achieved. */
export type Result =
  | { kind: 'ingest'; files: number; ignored: number; again: number; sales: number; unknownColumns: string[] }
  | { kind: 'clean'; read: number; kept: number; dropped: number; duplicates: number; warned: number }
  | { kind: 'dimension'; extracts: number; passedOver: number; versions: number }
  | { kind: 'facts'; added: number; unknown: number; moved: number }
  | { kind: 'report'; facts: number }
  | { kind: 'dashboard'; clicks: number; files: number }
  | { kind: 'optimize'; filesBefore: number; filesAfter: number }
  | { kind: 'alert' };

/** Why an activity failed. */
export type Reason =
  | { kind: 'rejected' }
  | { kind: 'crashed'; afterWrite: boolean }
  | { kind: PathProblem }
  | { kind: 'new-column'; mode: 'addNewColumns' | 'failOnNewColumns'; columns: string[] }
  | { kind: 'expectation'; expectation: string; source: string }
  | { kind: 'load-rejected'; reason: RejectionReason }
  /** Another model's own refusal. */
  | { kind: 'engine'; errorClass: string | null; message: string };

/** Stops an activity. The clock turns it into a fact, so it never leaves the model. */
export class Failure extends Error {
  constructor(readonly reason: Reason) {
    super(reason.kind);
  }
}

export interface PipelineRun {
  pipeline: string;
  /** Its place among all runs. */
  id: number;
  trigger: 'schedule' | 'file' | 'rerun';
  startMs: number;
}

interface OfActivity {
  run: PipelineRun;
  activity: string;
  does: ActivityKind;
}

/** One try. Its work takes effect as it starts; its dependants wait for `endMs`. */
export interface Attempt extends OfActivity {
  kind: 'attempt';
  /** From 1. */
  attempt: number;
  endMs: number;
  work: Work;
  cuSeconds: number;
  /** A crash after the write leaves both a result and a failure. */
  result?: Result;
  failure?: Reason;
  retryMs?: number;
}

export interface Skip extends OfActivity {
  kind: 'skipped';
  parent: string;
  parentStatus: Status;
}

export interface RunEnd {
  kind: 'run-ended';
  run: PipelineRun;
  succeeded: boolean;
  /** The activities whose outcome counted. */
  deciders: string[];
  /** All that failed, whether or not they counted. */
  failed: string[];
}

export type MedallionFact =
  | Attempt
  | Skip
  | RunEnd
  | { kind: 'start' }
  | { kind: 'end' }
  | { kind: 'landed'; file: string; feed: Feed; rows: number; replaces: boolean }
  /** `failure` and `rows` are the answer to a `select`. */
  | { kind: 'event'; event: TimedEvent; failure?: Reason; rows?: number }
  /** What the stream wrote since the last such fact. */
  | { kind: 'streamed'; batches: number; windows: number };
