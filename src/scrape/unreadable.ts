/** A page that came whole over HTTP but is not what it should be. */
export class UnreadablePage extends Error {}

/** The site's error page, sent in place of the page. */
export class ErrorPage extends UnreadablePage {}

/** A notice that the site is out of service, sent in place of the page. */
export class OutageNotice extends UnreadablePage {}
