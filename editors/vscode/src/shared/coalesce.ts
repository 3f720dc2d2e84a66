/**
 * Wraps `job` so that one run is in flight at a time, and all calls made meanwhile share one more.
 * A call settles with a run that began after it.
 */
export function coalesce(job: () => Promise<void>): () => Promise<void> {
  let last: Promise<void> = Promise.resolve();
  let waiting: Promise<void> | undefined;
  const run = () => {
    waiting = undefined;
    return job();
  };
  return () => {
    waiting ??= last = last.then(run, run);
    return waiting;
  };
}
