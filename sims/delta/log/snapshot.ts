import {
  fileKey,
  type Action,
  type AddFile,
  type Commit,
  type Metadata,
  type Protocol,
  type RemoveFile,
} from './actions.ts';

/** A table at one version. It is only ever made by replaying actions, whether simulated or from a real log. */
export class Snapshot {
  version = -1;
  protocol?: Protocol;
  metadata?: Metadata;
  /** By `fileKey`, in the order they were added. */
  readonly files = new Map<string, AddFile>();
  readonly tombstones = new Map<string, RemoveFile>();
  readonly transactions = new Map<string, NonNullable<Action['txn']>>();
  readonly domains = new Map<string, NonNullable<Action['domainMetadata']>>();

  /** Applies a commit, or a checkpoint on an empty snapshot. Unknown actions are ignored. */
  apply({ version, actions }: Pick<Commit, 'version' | 'actions'>): this {
    this.version = version;
    // Line order means nothing, so a commit that removes and adds one file leaves it active.
    for (const { remove } of actions) {
      if (!remove) continue;
      const key = fileKey(remove);
      this.files.delete(key);
      this.tombstones.set(key, remove);
    }
    for (const { add, protocol, metaData, txn, domainMetadata } of actions) {
      if (add) {
        const key = fileKey(add);
        this.files.set(key, add);
        if (this.tombstones.size) this.tombstones.delete(key);
      }
      if (protocol) this.protocol = protocol;
      if (metaData) this.metadata = metaData;
      if (txn) this.transactions.set(txn.appId, txn);
      if (domainMetadata?.removed) this.domains.delete(domainMetadata.domain);
      else if (domainMetadata) this.domains.set(domainMetadata.domain, domainMetadata);
    }
    return this;
  }

  /** What a checkpoint of this version holds. Tombstones from before `keepFromMs` have expired. */
  checkpoint(keepFromMs: number): Action[] {
    const tombstones = [...this.tombstones.values()].filter(
      (remove) => (remove.deletionTimestamp ?? 0) >= keepFromMs,
    );
    return [
      { protocol: this.protocol },
      { metaData: this.metadata },
      ...[...this.transactions.values()].map((txn) => ({ txn })),
      ...[...this.domains.values()].map((domainMetadata) => ({ domainMetadata })),
      ...[...this.files.values()].map((add) => ({ add: { ...add, dataChange: false } })),
      ...tombstones.map((remove) => ({ remove: { ...remove, dataChange: false } })),
    ];
  }
}

/** Replays commits in ascending order. The first may be a checkpoint's actions. */
export function replay(commits: Iterable<Pick<Commit, 'version' | 'actions'>>): Snapshot {
  const snapshot = new Snapshot();
  for (const commit of commits) snapshot.apply(commit);
  return snapshot;
}
