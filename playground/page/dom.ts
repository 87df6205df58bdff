// Building the page. Strings only ever become text nodes, so no name can become markup.

export type Child = Node | string;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

export const row = (...children: Child[]) => el("div", { class: "row" }, ...children);

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Gives `parent` these children, keeping the nodes that it has so that focus and clicks survive. */
export function patch(parent: Node, wanted: Node[]): void {
  wanted.forEach((next, place) => {
    const now = parent.childNodes[place];
    if (!now) parent.appendChild(next);
    else if (now.isEqualNode(next)) return;
    else if (now instanceof Element && now.cloneNode().isEqualNode(next.cloneNode())) patch(now, [...next.childNodes]);
    else now.replaceWith(next);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** Fills a menu, and keeps its choice if that is still there. */
export function setOptions(select: HTMLSelectElement, options: [value: string, label: string][]): void {
  const wanted = options.map(([value, label]) => el("option", { value }, label));
  if (wanted.length === select.length && wanted.every((option, n) => option.isEqualNode(select.options[n]))) return;
  const chosen = select.value;
  select.replaceChildren(...wanted);
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

function showNotice(tone: "error" | "news", lines: string[]): void {
  const notice = byId("notice");
  [notice.hidden, notice.className] = [lines.length === 0, tone];
  byId("notice-text").replaceChildren(...lines.map((line) => el("p", {}, line)));
}

/** Shows an error, or with none clears the notice. */
export const notify = (...lines: string[]) => showNotice("error", lines);
export const inform = (...lines: string[]) => showNotice("news", lines);

/** Whether the user agrees. */
export function ask(question: string, consequence: Child, yes: string): Promise<boolean> {
  const dialog = byId<HTMLDialogElement>("confirm");
  setText(byId("confirm-question"), question);
  byId("confirm-consequence").replaceChildren(consequence);
  setText(byId("confirm-yes"), yes);
  // A question that is still open is answered with no.
  dialog.dispatchEvent(new Event("cancel"));
  if (!dialog.open) dialog.showModal();
  // Not on `close`, which comes so late that it can be taken for the answer to the next question.
  return new Promise((resolve) => {
    dialog.onsubmit = ({ submitter }) => resolve(submitter === byId("confirm-yes"));
    dialog.oncancel = () => resolve(false);
  });
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  // Some browsers read the blob only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
