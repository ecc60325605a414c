package dev.urlsieve.bench;

/** Sizes each pass from the one before, so that all take about as long. */
final class Pace {
    private static final double SECONDS = 0.7;
    private static final int FIRST_TURNS = 25;

    private final int connections;
    private final long mostTurns;
    private long turns;

    Pace(Load load, long mostUrls) {
        connections = load.connections();
        mostTurns = mostUrls / load.batchSize() / connections;
        turns = Math.min(FIRST_TURNS, mostTurns);
    }

    int batches() {
        return Math.toIntExact(turns * connections);
    }

    Pass follow(Pass pass) {
        turns = (long) Math.max(1, Math.min((double) mostTurns, turns * SECONDS * 1e9 / pass.nanos()));
        return pass;
    }
}
