/** A shorter secret may be an ordinary word of a reply. */
const SHORTEST_CREDENTIAL = 12;
/** The server adds these to a private repository, and to a runner's download. */
const ISSUED_TOKEN = /("temp_(?:clone|download)_token":\s*")[^"]+/g;

/** JSON without the tokens that the server puts into replies. Nothing if it quotes one of the run's own credentials. */
export function storable(json: string, credentials: Iterable<string>): string | undefined {
  for (const secret of credentials) if (secret.length >= SHORTEST_CREDENTIAL && json.includes(secret)) return undefined;
  return json.replace(ISSUED_TOKEN, "$1");
}
