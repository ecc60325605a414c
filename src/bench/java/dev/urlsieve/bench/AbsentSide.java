package dev.urlsieve.bench;

import java.util.Map;

/** Checks URLs that a filter doesn't hold. */
final class AbsentSide implements Side {
    private final Target target;
    private final String filter;
    private final Load load;
    private final double rate;
    private final Pace pace;

    AbsentSide(Target target, String filter, Load load, double rate) {
        this.target = target;
        this.filter = filter;
        this.load = load;
        this.rate = rate;
        pace = new Pace(load, Integer.MAX_VALUE);
    }

    @Override
    public Map<String, Pass> round() throws Exception {
        target.awaitQuiet();
        return roundAtOnce();
    }

    /** Without waiting for the server to fall quiet. */
    Map<String, Pass> roundAtOnce() throws Exception {
        Work work = Work.CHECK_ABSENT;
        return Map.of(work.label(), work.verify(pace.follow(load.run(target, filter, work, 0, pace.batches())), rate));
    }
}
