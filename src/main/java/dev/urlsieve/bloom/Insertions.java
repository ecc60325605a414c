package dev.urlsieve.bloom;

/** What one add did with each key of its batch: enough to answer it, and to undo it. */
public final class Insertions {
    /** One bit a probe. The tightest layer of the tightest filter has under 60. */
    final long[] flippedProbes;

    final byte[] depths;
    final boolean areKnownNew;

    public Insertions(Fingerprints keys) {
        this(keys, false);
    }

    Insertions(Fingerprints keys, boolean areKnownNew) {
        flippedProbes = new long[keys.size()];
        depths = new byte[keys.size()];
        this.areKnownNew = areKnownNew;
    }

    public boolean isNew(int key) {
        return flippedProbes[key] != 0;
    }

    void noteDepth(Selection offered, int depth) {
        for (int i = 0; depth > 0 && i < offered.size; i++) {
            depths[offered.indexes[i]] = (byte) depth;
        }
    }
}
