package dev.urlsieve.bench;

import com.google.common.primitives.Ints;

/** Sizes each pass from the one before, so that all take about as long. */
final class Pace {
    private static final double SECONDS = 1;
    private static final int FIRST_BATCHES = 100;

    private final int mostBatches;
    private int batches;

    Pace(long mostBatches) {
        this.mostBatches = Ints.saturatedCast(mostBatches);
        batches = Math.min(FIRST_BATCHES, this.mostBatches);
    }

    int batches() {
        return batches;
    }

    Pass follow(Pass pass) {
        batches = (int) Math.max(1, Math.min(mostBatches, batches * SECONDS * 1e9 / pass.nanos()));
        return pass;
    }
}
