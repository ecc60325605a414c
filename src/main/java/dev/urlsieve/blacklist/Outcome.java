package dev.urlsieve.blacklist;

import dev.urlsieve.filter.Answers;
import java.util.SortedMap;

/** A batch's answers, and the rule that bears on each item that has one. */
public record Outcome(Answers answers, SortedMap<Integer, Rule> rules) {}
