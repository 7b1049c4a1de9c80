import { type Context, createContext, runInContext } from "node:vm";

let sandbox: Context | undefined;

export class TimedOut extends Error {}

/** Runs work that some inputs make endless. Only the vm module can interrupt it. */
export function withDeadline<Result>(milliseconds: number, work: () => Result): Result {
  sandbox ??= createContext({});
  sandbox.work = work;
  try {
    return runInContext("work()", sandbox, { timeout: milliseconds });
  } catch (error) {
    const isLate = (error as { code?: string } | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    throw isLate ? new TimedOut(`it took more than ${milliseconds / 1000} s`) : error;
  }
}
