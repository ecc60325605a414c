package dev.urlsieve.blacklist.rule;

/** Takes a feed's rules as they are read. */
public interface RuleSink {
    void add(Target target, Tier tier);

    /** Undoes the same rule of this feed, whether that comes earlier or later, as {@code $badfilter} does. */
    void cancel(Target target, Tier tier);

    /** It holds for the rules that follow. */
    default void useNote(RuleNote note) {}

    /** Comes last, if at all. */
    default void noteSkipped(SkippedLines skipped) {}
}
