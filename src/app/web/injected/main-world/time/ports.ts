// Message ports. Between two ends in one page, a message is the quickest way to ask for a task, and frameworks
// render that way. A port whose other end is elsewhere is a channel.
import { createWeakMap, listenFirst, postpone, realTimeout } from "../natives";
import { type Around, wrapAccessor, wrapConstructor, wrapMethod } from "../wrapping";
import { currentCause, follow } from "./causes";
import { closeChannel, openChannel, receive, sendOn } from "./channels";
import type { Job } from "./jobs";
import { arrive, endJob, startJob } from "./scheduler";

/** A loop of messages is work that will end, such as rendering in slices, for this many rounds. */
const ROUNDS = 1000;
/** A message that has not come after this many looks was sent out of the page, or to a port that nobody has started. */
const [LOOKS, LOOK_MS] = [4, 20];

interface End {
  other: MessagePort;
  /** The messages on their way to this end, by their number. */
  coming: Record<number, Job>;
  sent: number;
  received: number;
  isAway: boolean;
  isWatched: boolean;
}

const EVENTS = ["message", "messageerror"];
const ends = createWeakMap<End>();

function onMessage(event: Event): void {
  // A message that was postponed comes a second time, which is no sign of a sender elsewhere.
  if (!event.isTrusted) return;
  const port = event.currentTarget;
  const end = ends.get(port);
  const job = end?.coming[end.received];
  if (!end || !job) {
    openChannel(port, "worker");
    receive(event);
    return;
  }
  delete end.coming[end.received++];
  if (end.isAway) closeChannel(end.other);
  end.isAway = false;
  arrive(job, () => postpone(event));
}

function watchDelivery(end: End, looks: number, received: number): void {
  end.isWatched = end.received < end.sent;
  if (!end.isWatched) return;
  const left = end.received === received ? looks - 1 : LOOKS;
  const now = end.received;
  if (left) realTimeout(() => watchDelivery(end, left, now), LOOK_MS);
  else takeAsAway(end);
}

function takeAsAway(end: End): void {
  end.isAway = true;
  end.isWatched = false;
  for (let number = end.received; number < end.sent; number++) endJob(end.coming[number] as Job);
  openChannel(end.other, "worker").cause = (end.coming[end.sent - 1] as Job).cause;
}

export function followPorts(): void {
  wrapConstructor("MessageChannel", (create) => {
    const channel = create() as MessageChannel;
    const link = (port: MessagePort, other: MessagePort): void => {
      ends.set(port, { other, coming: {}, sent: 0, received: 0, isAway: false, isWatched: false });
      listenFirst(port, EVENTS, onMessage);
    };
    link(channel.port1, channel.port2);
    link(channel.port2, channel.port1);
    return channel;
  });
  // A port that came from elsewhere is first seen when the page begins to listen to it.
  const NativePort = MessagePort;
  const listenBefore: Around = (call, port) => {
    if (port instanceof NativePort) listenFirst(port, EVENTS, onMessage);
    return call();
  };
  wrapAccessor(MessagePort.prototype, "onmessage", "set", listenBefore);
  wrapMethod(EventTarget.prototype, "addEventListener", listenBefore);
  wrapMethod(MessagePort.prototype, "postMessage", (call, port) => {
    const result = call();
    const end = ends.get(ends.get(port)?.other);
    if (!end || end.isAway) sendOn(openChannel(port, "worker"));
    else {
      const parent = currentCause();
      const cause = { ...follow(parent, "message", 0, ROUNDS), isLoading: parent.isLoading };
      end.coming[end.sent++] = startJob("message", cause, true);
      if (!end.isWatched) watchDelivery(end, LOOKS, -1);
    }
    return result;
  });
  wrapMethod(MessagePort.prototype, "close", (call, port) => {
    closeChannel(port);
    return call();
  });
}
