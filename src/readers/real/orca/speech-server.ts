// Stands where Speech Dispatcher would, so that Orca's speech arrives as text. The protocol is SSIP.
import { createServer, type Server, type Socket } from "node:net";
import { createInterface } from "node:readline";

export interface Utterance {
  text: string;
  /** What the accelerator wrote beside it: a number that is shared by one burst of speech, why it was said,
   * and whether it is a message of Orca's own. */
  note?: { burst: number; cause: string; isMessage?: boolean };
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const ANSWERS: [RegExp, string[]][] = [
  [/^HISTORY GET CLIENT_ID/i, ["245-1", "245 OK CLIENT ID SENT"]],
  [/^GET /i, ["251-0", "251 OK GET RETURNED"]],
  [/^LIST /i, ["249 OK LIST SENT"]],
];

export function readSsml(ssml: string): Utterance {
  const [, burst, cause, isMessage] = /^<!--(\d+) ([a-z ]+)(!?)-->/.exec(ssml) ?? [];
  const text = ssml
    .replace(/<[^>]*>/g, "")
    .replace(/&(lt|gt|amp|quot|apos);/g, (entity, name) => ENTITIES[name] ?? entity);
  return { text: text.trim(), note: cause ? { burst: Number(burst), cause, isMessage: !!isMessage } : undefined };
}

export function serveSpeech(path: string, hear: (utterance: Utterance) => void): Server {
  let messages = 0;
  const converse = (socket: Socket): void => {
    let data: string[] | undefined;
    const answer = (...lines: string[]): void => void socket.write(`${lines.join("\r\n")}\r\n`);
    const speak = (utterance: Utterance): void => {
      if (utterance.text) hear(utterance);
      answer(`225-${++messages}`, "225 OK MESSAGE QUEUED");
    };
    const read = (line: string): void => {
      if (data && line === ".") {
        speak(readSsml(data.join("\n")));
        data = undefined;
      } else if (data) data.push(line.replace(/^\./, ""));
      else if (/^SPEAK$/i.test(line)) {
        data = [];
        answer("230 OK RECEIVING DATA");
      } else if (/^(CHAR|KEY) /i.test(line)) speak({ text: line.slice(line.indexOf(" ") + 1) });
      else answer(...(ANSWERS.find(([command]) => command.test(line))?.[1] ?? ["200 OK"]));
    };
    // Orca's end is reported by its process, with the reason.
    createInterface({ input: socket, crlfDelay: Number.POSITIVE_INFINITY })
      .on("line", read)
      .on("error", () => {});
  };
  return createServer(converse).listen(path);
}
