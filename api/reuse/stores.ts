// Where replies are kept from one run to the next. The commands provide both stores; the provider has neither.

/** The secrets that stored replies are encrypted with. They must never be stored themselves. */
export interface StoreKeys {
  /** An App's key outlives its tokens. A token that was given has nothing behind it. */
  source: "app key" | "token";
  secret: string;
  /** As `secret`, but it also changes with what the credential is granted, as far as that is known. */
  grant: string;
  connection?: string;
}

export interface CachedReply {
  /** The body as it came, because the ETag is a hash of its bytes. */
  text: string;
  link?: string;
  /** An ETag that cannot be worked out from the body. `to` is the fingerprint of the only credential that may send it. */
  issued?: { etag: string; to: string };
}

/** Replies that the server confirms each time they are used. */
export interface ReplyCache {
  get(url: string, keys: StoreKeys): CachedReply | undefined;
  set(url: string, keys: StoreKeys, reply: CachedReply): void;
  /** Is told whether a stored reply saved a request, or could not because its ETag belongs to another token. */
  count(outcome: "confirmed" | "foreign"): void;
}

/** What one unfinished read has paid for, and the server cannot confirm. */
export interface Journal {
  /** The JSON that an earlier run of this read kept. */
  recall(name: string, keys: StoreKeys): string | undefined;
  keep(name: string, keys: StoreKeys, json: string): void;
}
