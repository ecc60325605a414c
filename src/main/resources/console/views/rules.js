import { filterPath, get } from "../api.js";
import { count } from "../format.js";
import { el } from "../ui/dom.js";
import { button, field, fieldset, form, input, submit } from "../ui/forms.js";
import { actions, card, empty, table } from "../ui/parts.js";
import { Slot } from "../ui/slot.js";
import { RULE_COLUMNS } from "./rule-parts.js";

const PAGE = 25;

/** @param {Stats} stats */
export function rulesTab({ name }) {
  const results = new Slot();
  const position = el("p", { class: "note", role: "status" });
  /** @type {{previous?: () => void, next?: () => void}} */
  let moves = {};
  const previous = button("Previous", () => moves.previous?.());
  const next = button("Next", () => moves.next?.());

  /**
   * Not `disabled`, which would drop the keyboard's focus on the last page.
   * @param {typeof moves} possible
   */
  function allow(possible) {
    moves = possible;
    previous.ariaDisabled = String(!moves.previous);
    next.ariaDisabled = String(!moves.next);
  }

  /** @param {Record<string, string>} search @param {string[]} cursors one for each page before this one */
  function show(search, cursors) {
    const query = { ...search, cursor: cursors.at(-1) ?? "", limit: String(PAGE) };
    allow({});
    position.textContent = "";
    results.load(
      /** @returns {Promise<{rules: Rule[], nextCursor: string | null}>} */
      () => get(filterPath(name, "rules"), query),
      ({ rules, nextCursor }) => {
        allow({
          previous: cursors.length ? () => show(search, cursors.slice(0, -1)) : undefined,
          next: nextCursor ? () => show(search, [...cursors, nextCursor]) : undefined,
        });
        const before = cursors.length * PAGE;
        position.textContent = rules.length
          ? `Rules ${count(before + 1)} to ${count(before + rules.length)}`
          : "No rules";
        if (rules.length) return table(rules, RULE_COLUMNS);
        return empty(search.q || search.source ? "No rule matches." : "Add a rule or upload a list to begin.");
      },
    );
  }

  show({}, []);
  return card(
    "Rules",
    form(
      (search) => show(search, []),
      fieldset(
        field("Pattern contains", input("q", { type: "search" })),
        field("Source", input("source", { placeholder: "Any" })),
        el("div", { class: "beside" }, submit("Search")),
      ),
    ),
    results.element,
    actions(previous, next, position),
  );
}
