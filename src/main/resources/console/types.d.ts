// The API's replies, as far as the console reads them.

type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean>;

interface Layer {
  bits: number;
  hashFunctions: number;
  insertions: number;
  setBits: number;
  theoreticalFalsePositiveRate: number;
  memoryBytes: number;
}

interface Sizing {
  bits: number;
  hashFunctions: number;
  theoreticalFalsePositiveRate: number;
  memoryBytes: number;
}

interface Stats extends Sizing {
  name: string;
  kind: "dedup" | "blacklist";
  expectedInsertions: number;
  falsePositiveRate: number;
  sampleSize: number;
  normalize: "standard" | "none";
  sortQuery: boolean;
  keepFragment: boolean;
  dropParams: string[];
  ttl: string | null;
  insertions: number;
  estimatedFalsePositiveRate: number;
  fillRatio: number;
  layers: Layer[];
}

interface Rule {
  pattern: string;
  scope: string;
  action: "block" | "allow";
  source: string;
  reason: string | null;
  expiresAt: string | null;
}

interface Checked {
  unwrapped?: string;
  url: string;
  present: boolean;
  reason?: string;
  rule?: Rule;
}

interface Changed {
  updated?: boolean;
  overriddenBy?: Rule;
  url: string;
  added?: boolean;
  removed?: boolean;
  scope?: string;
  stillBlockedBy?: Rule;
}

interface Uploaded {
  updated?: number;
  overridden?: number;
  action?: "block" | "allow";
  warnings?: string[];
  added?: number;
  duplicates?: number;
  rules?: number;
  skipped: number;
  errors: { line: number; text: string; reason: string }[];
}

interface Source {
  name: string;
  action: "block" | "allow";
  skipped: number;
  rules: number;
  lastRefresh: string | null;
  lastError: string | null;
}

interface Member {
  id: string;
  address: string;
  up: boolean;
  virtualNodes: number;
  share: number;
}

interface Cluster {
  settled: boolean;
  self: string;
  members: Member[];
}
