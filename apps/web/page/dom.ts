// Small tools for the document. Text only ever enters it as text.

export type Child = Node | string | false | null | undefined;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

export function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function button(properties: Partial<HTMLButtonElement>, ...children: Child[]) {
  return make("button", { type: "button", ...properties }, ...children);
}

export function find<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function note(...children: Child[]): HTMLElement {
  return make("p", { className: "note" }, ...children);
}

/** The focus stays with the element of the same id, or else with `region`. */
export function refill(region: HTMLElement, children: Child[]): void {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.replaceChildren(...present(children));
  if (focused) (document.getElementById(focused.id) ?? region).focus({ preventScroll: true });
}

/** Makes the buttons in `group` one stop for Tab, and lets the arrow keys move among them. */
export function withArrowKeys<Group extends HTMLElement>(group: Group, columns = 1): Group {
  const buttons = [...group.querySelectorAll("button")];
  const enter = (chosen: unknown) => {
    for (const each of buttons) each.tabIndex = each === chosen ? 0 : -1;
  };
  enter(group.querySelector("[aria-current=true]") ?? buttons[0]);
  group.addEventListener("focusin", (event) => enter(event.target));
  group.addEventListener("keydown", (event) => {
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const places: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      Home: 0,
      End: buttons.length - 1,
    };
    const next = buttons[places[event.key] ?? -1];
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    next.focus();
  });
  return group;
}
