/** Shows on standard error how long `work` has run: on one line in a terminal, and twice a minute in a log. */
export async function withProgress<T>(title: string, work: () => Promise<T>): Promise<T> {
  const { stderr } = process;
  const started = Date.now();
  const show = (): void => {
    const seconds = Math.round((Date.now() - started) / 1000);
    const line = `${title}: ${Math.floor(seconds / 60)}m ${seconds % 60}s`;
    // The cursor goes back to the start, so that other messages write over the line.
    stderr.write(stderr.isTTY ? `${line}\x1b[K\r` : `${line}\n`);
  };
  show();
  const timer = setInterval(show, stderr.isTTY ? 1000 : 30_000);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    if (stderr.isTTY) stderr.write("\x1b[K");
  }
}
