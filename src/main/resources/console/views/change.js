import { filterPath, send } from "../api.js";
import { url } from "../ui/dom.js";
import { field, form, input, submit } from "../ui/forms.js";
import { actions, card, facts, notice, stack } from "../ui/parts.js";
import { Slot } from "../ui/slot.js";
import { manualRuleFields, ruleFacts, scopeFields } from "./rule-parts.js";

/** @param {Stats} stats */
export function changeTab({ name, kind }) {
  const isBlacklist = kind === "blacklist";
  const outcome = new Slot({ announced: true });
  const hint = isBlacklist
    ? "example.com covers the site and its subdomains, a closing slash a folder, and any other URL one page. To remove a rule, give its action."
    : "A URL that is removed is new again.";
  return card(
    isBlacklist ? "Add or remove a rule" : "Add or remove a URL",
    form(
      ({ call = "add", force, ...fields }) =>
        outcome.run(
          () => send("POST", filterPath(name, call), { json: { ...fields, force: force && true } }),
          (reply) => result(isBlacklist, reply),
        ),
      field(isBlacklist ? "URL or domain" : "URL", input("url", { required: true, inputmode: "url" }), hint),
      isBlacklist && manualRuleFields(),
      isBlacklist && scopeFields(),
      actions(submit("Add"), submit("Remove", { name: "call", value: "remove", class: "danger" })),
    ),
    outcome.element,
  );
}

/** @param {boolean} isBlacklist @param {Changed} reply */
function result(isBlacklist, reply) {
  return stack(
    notice(
      reply.added || reply.removed ? "good" : "plain",
      headline(isBlacklist, reply),
      facts({ "Read as": url(reply.url), Scope: reply.scope }),
    ),
    reply.overriddenBy && notice("warn", "It has no effect: another rule outranks it", ruleFacts(reply.overriddenBy)),
    reply.stillBlockedBy && notice("warn", "Still blocked by another rule", ruleFacts(reply.stillBlockedBy)),
  );
}

/** @param {boolean} isBlacklist @param {Changed} reply */
function headline(isBlacklist, { added, removed, updated }) {
  if (updated) return "Updated";
  if (added) return "Added";
  if (removed) return "Removed";
  if (added === false) return "Already there";
  return isBlacklist ? "No such manual rule" : "It wasn't there";
}
