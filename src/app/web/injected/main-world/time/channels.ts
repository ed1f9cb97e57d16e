// Things that can call the page at any time: sockets, workers, and whatever else the browser has that sends events.
// Nothing says when one has finished, so while it is open the page is not known to have.
import { createWeakMap, listenFirst, postpone, realNow } from "../natives";
import { prototypeOf, wrapConstructor, wrapMethod } from "../wrapping";
import { type Cause, currentCause } from "./causes";
import { timerNow } from "./clock";
import type { Job } from "./jobs";
import { arrive, runAt, startJob, startUnasked } from "./scheduler";
import { lastContact, noteContact } from "./server";
import survey from "./survey.json";

export interface Channel {
  /** A `server` and a `worker` have a clock of their own, which cannot be skipped. */
  peer: "server" | "worker" | "unknown";
  /** Of the script that last opened it or sent on it. */
  cause: Cause;
  isOpen(): boolean;
  /** When it was sent something that it has not answered. */
  askedAt: number | undefined;
  /** The address of a connection that the server has not accepted yet. */
  connecting: string | undefined;
  lastJob: Job | undefined;
  next: Channel | undefined;
}

/** These send events only for what a script or a person does, or are followed elsewhere. */
const LEFT_OUT =
  /Node$|^(XMLHttpRequest|FileReader|Animation|EditContext|CloseWatcher|VTTCue|OffscreenCanvas|EventTarget)$/;
const PEERS: Record<string, Channel["peer"]> = {
  WebSocket: "server",
  EventSource: "server",
  RTCPeerConnection: "server",
  Worker: "worker",
  SharedWorker: "worker",
};
const EVENTS = ["open", "message", "messageerror", "error", "close"];
/** Nothing shows that one of these events is about to come. */
const UNFORESEEN: Record<string, boolean> = {
  beginEvent: true,
  endEvent: true,
  repeatEvent: true,
  contentvisibilityautostatechange: true,
};
const CLOSED = { WebSocket: 3, EventSource: 2 } as Record<string, number | undefined>;

const channels = createWeakMap<Channel>();
const listenedTo = createWeakMap<boolean>();
const all: Pick<Channel, "next"> = { next: undefined };

export function findChannel(test: (channel: Channel) => boolean): Channel | undefined {
  let channel = all.next;
  while (channel && !(channel.isOpen() && test(channel))) channel = channel.next;
  return channel;
}

/** The action that a channel's next message would answer. */
export function actionOf({ peer, cause }: Channel): number {
  return peer === "server" && lastContact() > cause.action ? lastContact() : cause.action;
}

/** It must be the first listener, because it may keep the event from the others until its turn. */
export function receive(event: Event): void {
  const channel = channels.get(event.currentTarget);
  if (!channel || !event.isTrusted) return;
  const action = actionOf(channel);
  const cause = { ...channel.cause, action, isLoading: false, isPushed: channel.peer === "server" && !action };
  const later = (): (() => void) => postpone(event);
  channel.connecting = undefined;
  if (event.type !== "open") channel.askedAt = undefined;
  const { lastJob } = channel;
  channel.lastJob = lastJob?.isListed ? startJob("operation", cause) : startUnasked(cause);
  if (lastJob?.isListed) runAt(channel.lastJob, lastJob.due, later());
  else arrive(channel.lastJob, later);
}

export function openChannel(target: unknown, peer: Channel["peer"], isOpen = (): boolean => true): Channel {
  const known = channels.get(target);
  if (known) return known;
  const unused = { askedAt: undefined, connecting: undefined, lastJob: undefined };
  const channel: Channel = { peer, cause: currentCause(), isOpen, ...unused, next: all.next };
  all.next = channel;
  channels.set(target, channel);
  return channel;
}

/** For something that a promise gave, such as a permission's status. It can call the page only if the page listens. */
export function openUnknownChannel(target: EventTarget): void {
  const isListenedTo = (): boolean => {
    for (const name in target) if (name[0] === "o" && name[1] === "n" && target[name as keyof EventTarget]) return true;
    return !!listenedTo.get(target);
  };
  openChannel(target, "unknown", isListenedTo).cause = currentCause();
}

export function sendOn(channel: Channel): void {
  const cause = currentCause();
  // A heartbeat asks nothing.
  if (cause.isRepeating || cause.isPushed) return;
  channel.cause = { ...cause, time: timerNow() };
  channel.askedAt = realNow();
  if (channel.peer === "server") noteContact(cause.action);
}

export function closeChannel(target: unknown): void {
  const channel = channels.get(target);
  if (channel) channel.isOpen = () => false;
}

function after(owner: string, name: string, work: (self: unknown, args: unknown[]) => void): void {
  wrapMethod(prototypeOf(owner), name, (call, self, args) => {
    const result = call();
    work(self, args);
    return result;
  });
}

export function followChannels(): void {
  const { navigator: ownNavigator, EventSource: NativeSource } = window;
  for (const name of survey.eventTargets.split(" ").filter((each) => !LEFT_OUT.test(each))) {
    const [peer = "unknown", closed] = [PEERS[name], CLOSED[name]];
    wrapConstructor(name, (create) => {
      const target = create() as WebSocket;
      const channel = openChannel(target, peer, () => closed === undefined || target.readyState !== closed);
      listenFirst(target, EVENTS, receive);
      if (closed) channel.connecting = target.url;
      return target;
    });
  }
  after("WebSocket", "send", (socket) => sendOn(openChannel(socket, "server")));
  after("RTCDataChannel", "send", (channel) => sendOn(openChannel(channel, "unknown")));
  after("Worker", "postMessage", (worker) => sendOn(openChannel(worker, "worker")));
  after("BroadcastChannel", "postMessage", (channel) => sendOn(openChannel(channel, "unknown")));
  after("ServiceWorker", "postMessage", () => sendOn(openChannel(ownNavigator.serviceWorker, "unknown")));
  after("Worker", "terminate", closeChannel);
  for (const owner of ["BroadcastChannel", "RTCPeerConnection", "RTCDataChannel"]) after(owner, "close", closeChannel);
  after("HTMLMediaElement", "play", (player) => {
    openChannel(player, "unknown", () => !(player as HTMLMediaElement).paused).cause = currentCause();
  });
  // A film that loops never ends, and is most often a backdrop.
  listenFirst(window, ["loadstart"], ({ target }) => {
    const player = target as HTMLMediaElement;
    const isLoading = (): boolean => player.networkState === player.NETWORK_LOADING;
    if (player.autoplay && !player.loop) openChannel(player, "unknown", () => !player.paused || isLoading());
  });
  // SVG's own animations are not among the document's, and run in real time.
  for (const name of ["beginElement", "beginElementAt"])
    after("SVGAnimationElement", name, (animation) => sendOn(openChannel(animation, "unknown")));
  wrapMethod(EventTarget.prototype, "addEventListener", (call, target, args) => {
    if (typeof args[0] === "string" && UNFORESEEN[args[0]] === true) openChannel(target, "unknown");
    if (!channels.get(target)) return call();
    listenedTo.set(target, true);
    // An event source's messages can have any name.
    if (NativeSource && target instanceof NativeSource) listenFirst(target, [`${args[0]}`], receive);
    return call();
  });
}
