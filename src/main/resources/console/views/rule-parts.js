// What the tabs of a blacklist share.
import { time } from "../format.js";
import { el, url } from "../ui/dom.js";
import { checkbox, field, fieldset, input, select } from "../ui/forms.js";
import { badge, facts } from "../ui/parts.js";

/** @type {Record<string, (rule: Rule) => Child>} */
export const RULE_COLUMNS = {
  Rule: (rule) => url(rule.pattern),
  Scope: (rule) => rule.scope,
  Action: (rule) => badge(rule.action === "block" ? "bad" : "good", rule.action),
  Source: (rule) => rule.source,
  Reason: (rule) => rule.reason && el("bdi", {}, rule.reason),
  Expires: (rule) => rule.expiresAt && time(rule.expiresAt),
};

/** @param {Rule} rule */
export function ruleFacts(rule) {
  return facts(Object.fromEntries(Object.entries(RULE_COLUMNS).map(([name, cell]) => [name, cell(rule)])));
}

export function scopeFields() {
  const scope = select("scope", [
    ["", "By the entry's form"],
    ["url", "url: that page"],
    ["prefix", "prefix: that path and below"],
    ["host", "host: exactly that host"],
    ["domain", "domain: with its subdomains"],
    ["subdomains", "subdomains: only those"],
    ["range", "range: those IP addresses"],
    ["pattern", "pattern: as in Adblock"],
    ["regex", "regex: a regular expression"],
  ]);
  return fieldset(field("Scope", scope), checkbox("May cover a whole suffix, such as co.uk", "force"));
}

export function manualRuleFields() {
  const action = select("action", [
    ["block", "Block"],
    ["allow", "Allow"],
  ]);
  return fieldset(
    field("Action", action),
    field("Reason", input("reason", { maxlength: 500 }), "Optional. Shown with each check."),
    field("Time to live", input("ttl"), "Such as 12h or 7d. Empty is for good."),
  );
}
