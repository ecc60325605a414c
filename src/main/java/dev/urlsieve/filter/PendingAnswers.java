package dev.urlsieve.filter;

/** The answers to a change that is made in memory, and that nobody may be given before it is stored. */
public interface PendingAnswers {
    /** Returns once the change is stored, or throws a refusal. */
    Answers await();
}
