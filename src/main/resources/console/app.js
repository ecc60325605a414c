// Shows the view that the address names: #/, #/new, #/cluster or #/filters/NAME/TAB.
import { abandonReads } from "./api.js";
import { askForKey } from "./key.js";
import { el } from "./ui/dom.js";
import { empty, page } from "./ui/parts.js";
import { clusterView } from "./views/cluster.js";
import { createView } from "./views/create.js";
import { filterView } from "./views/filter.js";
import { filtersView } from "./views/filters.js";

/** @param {string[]} route */
function viewAt([section, name, tab]) {
  if (!section) return filtersView();
  if (section === "new") return createView();
  if (section === "cluster") return clusterView();
  if (section === "filters" && name && /^\w[\w.:-]*$/.test(name)) return filterView(name, tab ?? "");
  return page(
    "No such page",
    [],
    empty("There is nothing at this address.", el("a", { href: "#/" }, "See the filters")),
  );
}

function show() {
  abandonReads();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const route = location.hash.split("/").slice(1);
  document.querySelector("main")?.replaceChildren(viewAt(route));
  document.title = `${document.querySelector("h1")?.textContent} · urlsieve`;
  const section = route[0] === "cluster" ? "#/cluster" : "#/";
  for (const link of document.querySelectorAll(".bar nav a")) {
    link.ariaCurrent = link.getAttribute("href") === section ? "page" : null;
  }
}

addEventListener("hashchange", () => {
  show();
  document.querySelector("h1")?.focus();
});
document.getElementById("key")?.addEventListener("click", async () => {
  if (await askForKey("The key goes with every call that the console makes.")) show();
});
show();
