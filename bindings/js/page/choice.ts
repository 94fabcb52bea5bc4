// Puts a question to the player, in a dialog.
import { button, element } from "./dom.js";

export interface Option<T> {
  label: string;
  value: T;
}

/** Gives null if the dialog is closed without an answer. A keypad's options lie in a grid, and its digits can be typed. */
export function choose<T>(question: string, detail: string, options: Option<T>[], look: "list" | "keypad" = "list"): Promise<T | null> {
  const dialog = element<HTMLDialogElement>("choice");
  element("choice-question").textContent = question;
  element("choice-detail").textContent = detail;
  return new Promise((resolve) => {
    let answer: T | null = null;
    const buttons = options.map(({ label, value }) =>
      button(() => {
        answer = value;
        dialog.close();
      }, label),
    );
    buttons[0].autofocus = true;
    element("choice-options").className = look;
    element("choice-options").replaceChildren(...buttons);
    dialog.onkeydown = ({ key }): void => buttons.find(({ textContent }) => textContent === key)?.click();
    dialog.onclose = (): void => resolve(answer);
    dialog.showModal();
  });
}
