import { posix } from "node:path";

export const { basename, dirname, join } = posix;

export const normalise = (path: string): string => posix.normalize(path.replaceAll("\\", "/")).replace(/(.)\/$/, "$1");

export const leavesRoot = (path: string): boolean => /^(\.\.(\/|$)|\/|[a-z]:\/)/i.test(path);

export const isBelow = (path: string, folder: string): boolean =>
  folder === "." ? !leavesRoot(path) : path.startsWith(`${folder}/`);

/** The part of `path` after `folder`. */
export const below = (path: string, folder: string): string =>
  folder !== "." && isBelow(path, folder) ? path.slice(folder.length + 1) : path;
