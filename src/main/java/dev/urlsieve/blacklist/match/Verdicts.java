package dev.urlsieve.blacklist.match;

import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.filter.Answers;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * A check's answers.
 *
 * @param rules the rule that decided each item that has one
 * @param matches for each item that has any, all the rules that apply, with the deciding one first
 * @param unwrapped for each wrapper, the inner URL that a rule decided, or else the innermost
 * @param hits what it adds to the {@link HitLog}, if it is answered
 */
public record Verdicts(
        Answers answers,
        SortedMap<Integer, Rule> rules,
        SortedMap<Integer, List<Rule>> matches,
        Map<Integer, String> unwrapped,
        BatchHits hits) {}
