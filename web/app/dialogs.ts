// Questions to the person, and downloads.
import { button, html } from "../../src/export/page/dom.js";

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Returns the choice that was made, or nothing if the person has cancelled. Enter takes the first
 * choice.
 */
export function choose<Choice extends string>(
  question: string,
  choices: Choice[],
  field?: HTMLInputElement,
): Promise<Choice | undefined> {
  return new Promise((resolve) => {
    const answer = (choice?: Choice): void => {
      dialog.close();
      dialog.remove();
      resolve(choice);
    };
    const buttons = choices.map((choice, index) =>
      button(choice, () => answer(choice), { class: index === 0 && "first" }),
    );
    const dialog = html(
      "dialog",
      { class: "question", "aria-label": question },
      html("p", {}, question),
      ...(field ? [field] : []),
      html(
        "div",
        { class: "row" },
        ...buttons,
        button("Cancel", () => answer()),
      ),
    );
    dialog.addEventListener("cancel", () => answer());
    field?.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      answer(choices[0]);
    });
    document.body.prepend(dialog);
    dialog.showModal();
    field?.select();
  });
}
