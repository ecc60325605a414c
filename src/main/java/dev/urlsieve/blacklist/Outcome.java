package dev.urlsieve.blacklist;

import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.filter.Answers;
import java.util.List;
import java.util.SortedMap;

/**
 * What an add or remove did.
 *
 * @param targets what each valid item was taken to cover, in order
 * @param updated the items whose rule was there already, and was altered
 * @param contrary for each item that it applies to, the rule that keeps the change from having its effect
 * @param changed the keys of the rules that this very call changed, and so none for a repeat
 */
public record Outcome(
        Answers answers,
        List<Target> targets,
        List<Integer> updated,
        SortedMap<Integer, Rule> contrary,
        List<byte[]> changed) {}
