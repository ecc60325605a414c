package dev.urlsieve.blacklist.match;

import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.filter.Answers;
import java.util.Map;
import java.util.SortedMap;

/**
 * A check's answers.
 *
 * @param rules the rule that decided each item that has one
 * @param unwrapped for each wrapper, the inner URL that a rule decided, or else the innermost
 */
public record Verdicts(Answers answers, SortedMap<Integer, Rule> rules, Map<Integer, String> unwrapped) {}
