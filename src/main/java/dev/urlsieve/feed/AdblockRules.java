package dev.urlsieve.feed;

import com.google.common.base.Splitter;
import dev.urlsieve.blacklist.Action;
import dev.urlsieve.blacklist.RuleSink;
import dev.urlsieve.blacklist.Scope;
import dev.urlsieve.blacklist.Target;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.url.InvalidUrlException;
import java.util.Locale;

/** The rules of Adblock and AdGuard that cover a whole host. */
final class AdblockRules {
    private static final Splitter OPTIONS = Splitter.on(',');

    private final EntryParser entries;
    private final RuleSink sink;

    AdblockRules(EntryParser entries, RuleSink sink) {
        this.entries = entries;
        this.sink = sink;
    }

    static boolean isRule(byte[] text, int from, int to) {
        return text[from] == '|' || Text.startsWith(text, from, to, "@@");
    }

    static boolean isHeader(byte[] text, int from, int to) {
        return Text.startsWith(text, from, to, "[adblock")
                || Text.startsWith(text, from, to, "[adguard")
                || Text.startsWith(text, from, to, "[ublock");
    }

    /** Whether a line's first word holds ##, #@#, #?#, #$#, #%#, $$ or the like. */
    static boolean isCosmetic(byte[] text, int from, int wordEnd) {
        int mark = ByteScan.indexOfEither(text, from, wordEnd, '#', '$');
        if (mark == wordEnd || Text.raw(text, from, mark).contains("://")) {
            return false;
        }
        int closing = mark + 1;
        while (closing < wordEnd && text[closing] != text[mark] && "@?$%".indexOf(text[closing]) >= 0) {
            closing++;
        }
        if (closing == wordEnd || text[closing] != text[mark]) {
            return false;
        }
        // "## Ads" and "#####" are comments.
        return mark > from || (closing + 1 < wordEnd && text[closing + 1] != '#');
    }

    void read(byte[] text, int from, int to) throws InvalidUrlException {
        Action action = text[from] == '@' ? Action.ALLOW : Action.BLOCK;
        int start = action == Action.ALLOW ? from + 2 : from;
        int dollar = ByteScan.indexOf(text, start, to, '$');
        boolean important = false;
        boolean cancels = false;
        if (dollar < to) {
            for (String option : OPTIONS.split(Text.excerpt(text, dollar + 1, to))) {
                switch (option.toLowerCase(Locale.ROOT)) {
                    case "important" -> important = true;
                    case "badfilter" -> cancels = true;
                    case "all", "document", "doc" -> {}
                    default ->
                        throw new InvalidUrlException("the option $" + Refusal.excerpt(option) + " is not supported");
                }
            }
        }
        Target target = target(text, start, dollar);
        if (cancels) {
            sink.cancel(target, action, important);
        } else {
            sink.add(target, action, important);
        }
    }

    private Target target(byte[] text, int from, int to) throws InvalidUrlException {
        boolean isDomain = Text.startsWith(text, from, to, "||");
        int name = from + (isDomain ? 2 : 1);
        int caret = ByteScan.indexOf(text, from, to, '^');
        if (ByteScan.indexOf(text, from, to, '/') < to) {
            throw new InvalidUrlException("an Adblock rule with a path or a regular expression is not supported");
        }
        if (caret == to || text[from] != '|' || !(caret + 1 == to || Text.is(text, caret, to, "^|"))) {
            throw new InvalidUrlException("an Adblock rule must name a whole host, as in ||example.com^");
        }
        if (ByteScan.indexOf(text, name + 1, caret, '*') < caret || text[name] == '.') {
            throw new InvalidUrlException("an Adblock rule with a wildcard inside is not supported");
        }
        return entries.nameOrWildcard(text, name, caret, isDomain ? Scope.DOMAIN : Scope.HOST);
    }
}
