/** The icon buttons, each with its tooltip and its key. */

import { element, inTurn } from "./page";

export interface Control {
  label: string;
  /** A codicon's name, and any classes that turn it. */
  icon: string;
  /** As the tooltip gives it. A key with `Ctrl` is looked after by the keyboard. */
  key?: string;
  /** One tool is lit at a time. A mode stays on until it is pressed again. An action happens once. */
  kind: "tool" | "mode" | "action";
  run(): unknown;
  isOn?(): boolean;
  isEnabled?(): boolean;
}

export class Controls {
  private readonly buttons = new Map<Control, HTMLButtonElement>();

  /** Adds a group of buttons to the element with that id. */
  add(id: string, name: string, controls: Control[]): void {
    const group = element(id).appendChild(document.createElement("div"));
    group.className = "group";
    group.role = controls[0]?.kind === "tool" ? "radiogroup" : "group";
    group.ariaLabel = name;
    group.append(...controls.map((control) => this.button(control)));
  }

  withKey(key: string): Control | undefined {
    return [...this.buttons.keys()].find((control) => control.key === key.toUpperCase());
  }

  async use(control: Control): Promise<void> {
    if (control.isEnabled?.() ?? true) await control.run();
    this.refresh();
  }

  refresh(): void {
    for (const [control, button] of this.buttons) {
      button.ariaDisabled = String(!(control.isEnabled?.() ?? true));
      if (control.kind === "tool") button.ariaChecked = String(control.isOn?.());
      if (control.kind === "mode") button.ariaPressed = String(control.isOn?.());
    }
  }

  private button(control: Control): HTMLButtonElement {
    const button = document.createElement("button");
    button.className = `icon ${control.kind}`;
    if (control.kind === "tool") button.role = "radio";
    button.ariaLabel = control.label;
    button.title = control.key ? `${control.label} (${control.key})` : control.label;
    button.appendChild(document.createElement("i")).className = `codicon codicon-${control.icon}`;
    button.addEventListener("click", () => {
      inTurn(() => this.use(control));
    });
    this.buttons.set(control, button);
    return button;
  }
}
