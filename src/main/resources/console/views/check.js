import { filterPath, send } from "../api.js";
import { url } from "../ui/dom.js";
import { field, form, input, submit } from "../ui/forms.js";
import { actions, card, facts, notice } from "../ui/parts.js";
import { Slot } from "../ui/slot.js";
import { ruleFacts } from "./rule-parts.js";

/** @param {Stats} stats */
export function checkTab({ name, kind }) {
  const outcome = new Slot({ announced: true });
  /** @param {string} entered */
  const check = (entered) => {
    // Not awaited: a check changes nothing, so a newer one may overtake it.
    outcome.run(
      () => send("POST", filterPath(name, "check"), { json: { url: entered } }),
      (reply) => verdict(kind, entered, reply),
    );
  };
  return card(
    "Check a URL",
    form(
      (values) => check(values.url ?? ""),
      field("URL", input("url", { required: true, inputmode: "url" }), "It is looked up, and never visited."),
      actions(submit("Check")),
    ),
    outcome.element,
  );
}

/** @param {Stats["kind"]} kind @param {string} entered @param {Checked} reply */
function verdict(kind, entered, { url: read, present, reason, rule, unwrapped }) {
  const reading = facts({
    Entered: url(entered),
    "Read as": !reason && url(read),
    "Leads to": unwrapped && url(unwrapped),
    Unreadable: reason,
  });
  if (kind === "dedup") return present ? notice("warn", "Seen", reading) : notice("good", "New", reading);
  if (reason) return notice("bad", "Blocked, since it can't be read", reading);
  if (!rule) return notice("good", "Not blocked: no rule matches", reading);
  return notice(present ? "bad" : "good", `${present ? "Blocked" : "Allowed"} by a rule`, reading, ruleFacts(rule));
}
