/** Outside data is not part of the repository. */
export class MissingData extends Error {
  constructor(what: string, folder: string, variable: string) {
    super(
      `This benchmark needs ${what}, which are not part of the repository, and ${folder} has none. ` +
        `Put them there, or set ${variable} to their folder: docs/reference/performance.md describes it.`,
    );
  }
}
