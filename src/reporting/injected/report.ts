// The script of transcript.html.
import { installCopying } from "./copying";
import { installFilters } from "./filters";
import { installPictures } from "./pictures";
import { installSpeaking } from "./speaking";
import { installUnfolding } from "./unfolding";

export function enhanceReport(): void {
  document.body.classList.add("scripted");
  installUnfolding();
  installFilters();
  installSpeaking();
  installCopying();
  installPictures();
}
