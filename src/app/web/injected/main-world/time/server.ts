// A server may answer a request by another way, such as a socket or a poll.

let contact = -1;

/** The latest action that has sent a server anything. */
export const lastContact = (): number => contact;

export function noteContact(action: number): void {
  if (action > contact) contact = action;
}
