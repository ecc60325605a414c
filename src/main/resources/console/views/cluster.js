import { get, Problem } from "../api.js";
import { count, percent } from "../format.js";
import { el } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { actions, badge, card, empty, note, page, stack, table } from "../ui/parts.js";
import { colourOf, ring } from "../ui/ring.js";
import { Slot } from "../ui/slot.js";

export function clusterView() {
  const slot = new Slot();
  const load = () => slot.load(status, (reply) => (typeof reply === "string" ? empty(reply) : ringCard(reply)));
  return page("Cluster", [button("Refresh", load)], load());
}

/** @returns {Promise<Cluster | string>} the cluster, or why there is none */
async function status() {
  try {
    return await get("cluster");
  } catch (error) {
    if (error instanceof Problem && error.status === 404) return error.message;
    throw error;
  }
}

/** @param {Cluster} cluster */
function ringCard({ settled, self, members }) {
  const rows = table(members, {
    Member: (it) =>
      el(
        "div",
        { class: `member ${colourOf(it, members)}` },
        el("span", { class: "name" }, it.address),
        it.id === self && badge("plain", "this one"),
        note(it.id),
      ),
    State: (it) => (it.up ? badge("good", "up") : badge("bad", "down")),
    Share: (it) => percent(it.share),
    "Virtual nodes": (it) => count(it.virtualNodes),
  });
  return card(
    "The ring",
    actions(settled ? badge("good", "Settled: no data is moving") : badge("warn", "Not settled")),
    el("div", { class: "members" }, ring(members), stack(rows)),
    note("Each arc is a member's whole share of the partitions. On the hash ring itself they are interleaved."),
  );
}
