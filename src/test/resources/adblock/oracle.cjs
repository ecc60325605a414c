// Takes a list and a file of URLs. For each, as a page that the user opens, prints 1 or 0 and the rule that decided.
const { readFileSync } = require("node:fs");
const { FiltersEngine, Request } = require("@ghostery/adblocker");

const [list, urls] = process.argv.slice(2).map((file) => readFileSync(file, "utf8"));
const engine = FiltersEngine.parse(list, { debug: true, loadCosmeticFilters: false, enableOptimizations: false });
const verdicts = urls.split("\n").map((url) => {
  const { match, filter, exception } = engine.match(
    Request.fromRawDetails({ url, sourceUrl: url, type: "main_frame" }),
  );
  return `${match ? 1 : 0}${(exception ?? filter)?.rawLine ?? ""}`;
});
console.log(verdicts.join("\n"));
