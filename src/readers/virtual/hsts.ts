// The hosts that have told a tab's browser to use only HTTPS. https://www.rfc-editor.org/rfc/rfc6797#section-8

/** By host, whether its subdomains are included. */
type Hosts = Map<string, boolean>;

function covers(hosts: Hosts, host: string): boolean {
  return [...hosts].some(([each, hasSubdomains]) => host === each || (hasSubdomains && host.endsWith(`.${each}`)));
}

export class HstsHosts {
  private readonly earlier: Hosts = new Map();
  private readonly current: Hosts = new Map();

  get hasEarlier(): boolean {
    return this.earlier.size > 0;
  }

  /** A host that says `preload` is taken to be on the browser's own list, and so is upgraded on any visit. */
  note(host: string, header: string): void {
    if (!/preload/i.test(header)) this.current.set(host, /includeSubDomains/i.test(header));
  }

  endVisit(): void {
    for (const [host, hasSubdomains] of this.current) this.earlier.set(host, hasSubdomains);
    this.current.clear();
  }

  /** Whether the browser would send this by HTTPS, where a new one would not. */
  upgradesOnlyForEarlier(url: string): boolean {
    const { protocol, hostname } = new URL(url);
    return protocol === "http:" && covers(this.earlier, hostname) && !covers(this.current, hostname);
  }
}
