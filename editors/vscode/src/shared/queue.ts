/** Runs work one piece at a time, in the order that it came, so that a fast key waits for the edit before it. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  /** A piece that fails does not hold up the next. */
  add<T>(work: () => T | PromiseLike<T>): Promise<T> {
    const result = this.last.then(work);
    this.last = result.catch(() => undefined);
    return result;
  }
}
