package dev.urlsieve.blacklist.rule;

/** Rules that arrive as a stream and count only as a whole. */
public interface Feed {
    /** If it throws a refusal, none of its rules is kept. */
    void readInto(RuleSink sink);
}
