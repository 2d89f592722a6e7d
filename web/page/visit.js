// How the reader came to this page.

/** After Back or a reload, the browser returns to a position that was measured on the whole page. */
export function isReturning() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return visit?.type === "reload" || visit?.type === "back_forward";
}

export const opensAtTop = () => !location.hash && !location.search && !isReturning();
