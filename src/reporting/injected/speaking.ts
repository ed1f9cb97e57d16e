// Has the browser's own voices say a scenario's transcript.
import { all, onClick, relabel } from "./page";

export function installSpeaking(): void {
  if (!window.speechSynthesis) return;
  document.body.classList.add("speaks");
  let playing: HTMLElement | undefined;
  let turn = 0;

  const stop = (): void => {
    turn++;
    if (!playing) return;
    speechSynthesis.cancel();
    relabel(playing, "Speak transcript");
    playing.classList.remove("playing");
    playing = undefined;
    document.querySelector(".spoken")?.classList.remove("spoken");
  };

  const play = async (button: HTMLElement): Promise<void> => {
    const mine = turn;
    const column = button.dataset.run ? `td[data-run="${button.dataset.run}"] ` : "";
    playing = button;
    relabel(button, "Stop transcript");
    button.classList.add("playing");
    document.querySelector(".unspoken")?.remove();
    for (const line of all(`${column}.speech q`, button.closest(".scenario") ?? document)) {
      line.classList.add("spoken");
      for (const passage of line.childNodes) {
        const error = await say(passage);
        if (turn !== mine) return;
        if (!error) continue;
        complain(button, error);
        return stop();
      }
      line.classList.remove("spoken");
    }
    stop();
  };

  onClick(".speak", (button) => {
    const wasPlaying = button === playing;
    stop();
    if (!wasPlaying) void play(button);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && stop());
  addEventListener("pagehide", stop);
}

/** Gives the error, if there is one. */
function say(passage: Node): Promise<string | undefined> {
  return new Promise((resolve) => {
    const utterance = new SpeechSynthesisUtterance(passage.textContent ?? "");
    if (passage instanceof HTMLElement) utterance.lang = passage.lang;
    utterance.onend = () => resolve(undefined);
    utterance.onerror = ({ error }) => resolve(error);
    speechSynthesis.speak(utterance);
  });
}

function complain(button: HTMLElement, error: string): void {
  const message = Object.assign(document.createElement("p"), { className: "note unspoken", role: "alert" });
  message.textContent = `This browser could not speak (${error}). It may have no voice installed.`;
  button.parentElement?.after(message);
}
