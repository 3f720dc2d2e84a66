/** VS Code finds markup in strings that look plain, and a level may hold any text. */

/** Notifications turn `[label](command:…)` into a link, and have no escape: a zero-width space breaks it. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** The status bar and quick picks turn `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", () => "$\u200b(");
}
