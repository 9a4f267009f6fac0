import { createRequire } from 'node:module';

const path = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

/** What axe-core finds wrong with a page, one line for each element. `rules` is its option of that name. */
export async function axeFindings(page, rules = {}) {
  await page.addScriptTag({ path });
  const { violations } = await page.evaluate(
    (rules) => window.axe.run({ resultTypes: ['violations'], rules }),
    rules,
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}
