/** Calls `use`, and gives nothing if that throws, as web storage does when it is switched off or full. */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
