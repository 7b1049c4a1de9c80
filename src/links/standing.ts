/** A link, and whether the change under review adds it, or this version of it. */
export interface ListedLink<Link> {
  link: Link;
  added: boolean;
}

/** Whether a link is older than the change. That ends the assumption that everything is synced. */
export const isAnyDeclared = (links: readonly ListedLink<unknown>[]): boolean => links.some(({ added }) => !added);

/**
 * The links that a change is judged against. `assumed` stands for those that nobody has declared. `isAssumed`: the team
 * wants that, so a link that the change itself adds cannot narrow it.
 */
export function linksInForce<Link>(links: readonly ListedLink<Link>[], assumed: Link, isAssumed: boolean): Link[] {
  const known = links.map(({ link }) => link);
  return known.length === 0 || (isAssumed && !isAnyDeclared(links)) ? [...known, assumed] : known;
}
