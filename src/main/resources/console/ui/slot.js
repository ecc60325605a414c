import { el } from "./dom.js";
import { button } from "./forms.js";

/** A place on the page for a call's outcome. Only its latest call may fill it, and only while it is shown. */
export class Slot {
  #turn = 0;

  /** @param {{announced?: boolean}} [options] whether a screen reader reads out what arrives */
  constructor({ announced = false } = {}) {
    this.element = el("div", { class: "slot", "aria-live": announced && "polite", tabindex: -1 });
  }

  /**
   * For a read, which is safe to offer again if it fails. A reply that was overtaken is never drawn.
   * @template Reply @param {() => Promise<Reply>} call @param {(reply: Reply) => Node} draw
   */
  load(call, draw) {
    const retry = button("Try again", () => this.load(call, draw).focus());
    this.#fill(call, draw, "Loading…", retry);
    return this.element;
  }

  /** @template Reply @param {() => Promise<Reply>} call @param {(reply: Reply) => Node} draw */
  run(call, draw) {
    return this.#fill(call, draw, "Working…", null);
  }

  /**
   * @template Reply @param {() => Promise<Reply>} call @param {(reply: Reply) => Node} draw
   * @param {string} waiting @param {Child} remedy
   */
  async #fill(call, draw, waiting, remedy) {
    const turn = ++this.#turn;
    // What is there stays, dimmed, so that the page doesn't jump.
    if (!this.element.hasChildNodes()) this.element.append(el("p", { class: "loading" }, waiting));
    this.element.ariaBusy = "true";
    /** @param {() => Node} content */
    const show = (content) => {
      if (turn !== this.#turn || !this.element.isConnected) return;
      this.element.replaceChildren(content());
      this.element.ariaBusy = null;
    };
    try {
      const reply = await call();
      show(() => draw(reply));
    } catch (error) {
      const detail = error instanceof Error ? error.message : String(error);
      show(() => el("div", { class: "notice bad problem", role: "alert" }, el("p", {}, detail), remedy));
    }
  }
}
