export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** A queue that runs one piece of work at a time, in the order of asking. A failure does not stop the next. */
export function takingTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const turn = last.then(work);
    last = turn.catch(() => {});
    return turn;
  };
}
