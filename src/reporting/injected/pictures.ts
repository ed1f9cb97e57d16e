// Shows a picture at its own size.
import { onClick } from "./page";

export function installPictures(): void {
  onClick("figure img, .enlarge", (clicked) => {
    const figure = clicked.closest("figure");
    const [picture, caption] = [figure?.querySelector("img"), figure?.querySelector("figcaption span")?.textContent];
    if (!picture) return;
    const dialog = Object.assign(document.createElement("dialog"), { ariaLabel: caption });
    const close = Object.assign(document.createElement("button"), { textContent: "Close" });
    dialog.append(close, picture.cloneNode());
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  });
}
