// Calls to the service. A call that is refused for its key asks for another, and is made again.
import { askForKey, currentKey } from "./key.js";

/**
 * @typedef {object} Call
 * @property {Record<string, string>} [query] empty values are left out
 * @property {object} [json]
 * @property {File} [file]
 * @property {(share: number) => void} [onProgress]
 * @property {AbortSignal} [signal]
 */

export class Problem extends Error {
  /** @param {number} status @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

let reads = new AbortController();

/** So that a view that is gone can't ask for a key. Writes run to their end. */
export function abandonReads() {
  reads.abort();
  reads = new AbortController();
}

/** @param {string} name @param {string[]} rest */
export function filterPath(name, ...rest) {
  return ["filters", name, ...rest].map(encodeURIComponent).join("/");
}

/** @template T @param {string} path @param {Record<string, string>} [query] @returns {Promise<T>} */
export function get(path, query = {}) {
  return send("GET", path, { query, signal: reads.signal });
}

/** @template T @param {string} method @param {string} path @param {Call} [call] @returns {Promise<T>} */
export async function send(method, path, call = {}) {
  for (;;) {
    const key = currentKey();
    const { status, response } = await exchange(method, path, call, key);
    if (status >= 200 && status < 300 && (response || status === 204)) return response;
    const problem = new Problem(status, response?.detail ?? `The reply was not the service's (status ${status}).`);
    if (status !== 401 && status !== 403) throw problem;
    if (key === currentKey() && !(await askForKey(refusal(problem, key)))) throw problem;
  }
}

/** @param {Problem} problem @param {string} key */
function refusal({ status, message }, key) {
  if (status === 403) return `${message} Enter another key.`;
  return key ? "The service doesn't know that key." : "This service needs an API key.";
}

/**
 * Not fetch, which can't report an upload's progress.
 * @param {string} method @param {string} path @param {Call} call @param {string} key
 * @returns {Promise<XMLHttpRequest>}
 */
function exchange(method, path, { query = {}, json, file, onProgress, signal }, key) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    const parameters = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
    request.open(method, `v1/${path}${parameters.size ? `?${parameters}` : ""}`);
    request.responseType = "json";
    if (key) request.setRequestHeader("X-API-Key", key);
    if (json) request.setRequestHeader("Content-Type", "application/json");
    if (file) request.setRequestHeader("Content-Type", "application/octet-stream");
    if (onProgress) request.upload.onprogress = (sent) => onProgress(sent.total ? sent.loaded / sent.total : 1);
    const abort = () => request.abort();
    signal?.addEventListener("abort", abort);
    request.onloadend = () => signal?.removeEventListener("abort", abort);
    request.onload = () => resolve(request);
    request.onabort = () => reject(signal?.reason);
    request.onerror = () => reject(new Problem(0, "The service didn't answer. Check that it is running."));
    request.send(json ? JSON.stringify(json) : file);
  });
}
