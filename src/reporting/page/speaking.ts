// Runs in the report.

export function installSpeaking(): void {
  if (!window.speechSynthesis) return;
  document.body.classList.add("speaks");
  let playing: HTMLElement | undefined;
  let turn = 0;

  const stop = (): void => {
    turn++;
    speechSynthesis.cancel();
    playing?.setAttribute("aria-pressed", "false");
    playing = undefined;
    document.querySelector(".spoken")?.classList.remove("spoken");
  };

  const say = (passage: Node): Promise<string | undefined> =>
    new Promise((resolve) => {
      const utterance = new SpeechSynthesisUtterance(passage.textContent ?? "");
      if (passage instanceof HTMLElement) utterance.lang = passage.lang;
      utterance.onend = () => resolve(undefined);
      utterance.onerror = ({ error }) => resolve(error);
      speechSynthesis.speak(utterance);
    });

  const complain = (button: HTMLElement, error: string): void => {
    const message = Object.assign(document.createElement("p"), { className: "note unspoken", role: "alert" });
    message.textContent = `This browser could not speak (${error}). It may have no voice installed.`;
    button.after(message);
  };

  const play = async (button: HTMLElement): Promise<void> => {
    const mine = turn;
    const column = button.dataset.run ? `td[data-run="${button.dataset.run}"] ` : "";
    playing = button;
    button.setAttribute("aria-pressed", "true");
    document.querySelector(".unspoken")?.remove();
    for (const line of button.closest(".scenario")?.querySelectorAll(`${column}.speech q`) ?? []) {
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

  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>(".speak");
    if (!button) return;
    const wasPlaying = button === playing;
    stop();
    if (!wasPlaying) void play(button);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && stop());
  addEventListener("pagehide", stop);
}
