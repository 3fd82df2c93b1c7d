/** A page that came whole over HTTP but is not what it should be. */
export class UnreadablePage extends Error {}

/** The site's error page, sent in place of the page. */
export class ErrorPage extends UnreadablePage {}

/** A notice that the site is out of service, sent in place of the page. */
export class OutageNotice extends UnreadablePage {}

/** For reading a stored page, which an earlier release may have accepted and this one does not. */
export async function unlessUnreadable<Result>(read: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof UnreadablePage) return undefined;
    throw error;
  }
}
