// Calls to the public API. Paths are relative, so the table also works behind a proxy's prefix.

const PATIENCE_MS = 30_000;

/** `status` is 0 when no answer came, and then the request may or may not have arrived. */
export class Problem extends Error {
  constructor(status, message, code = "") {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** Whether the same request might succeed later. */
  get isTransient() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

const unreachable = () => new Problem(0, "The server cannot be reached. Check your connection and try again.");

/** The response, if it is a success. With `json` or `body` the request is a POST. */
export async function request(path, { token, query = {}, json, body, headers = {}, signal } = {}) {
  if (/[^ -~]/.test(token ?? "")) throw new Problem(401, "That token has a character in it that no token has.");
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null)).toString();
  const sent = json ? JSON.stringify(json) : body;
  const response = await fetch(search ? `${path}?${search}` : path, {
    method: sent ? "POST" : "GET",
    body: sent,
    cache: "no-store",
    signal: signal ?? AbortSignal.timeout(PATIENCE_MS),
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(json && { "Content-Type": "application/json" }),
      ...headers,
    },
  }).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.detail ?? `The server answered ${response.status}.`, problem.code);
}

export async function call(path, options) {
  return (await request(path, options)).json().catch(() => Promise.reject(unreachable()));
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
