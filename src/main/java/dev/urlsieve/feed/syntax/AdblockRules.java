package dev.urlsieve.feed.syntax;

import dev.urlsieve.blacklist.rule.AdblockRule;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The lines of Adblock, uBlock Origin and AdGuard lists. */
final class AdblockRules implements LineSyntax {
    private static final Pattern HEADER = Pattern.compile("(?i)\\[(adblock|adguard|ublock).*\\]");
    private static final Pattern TITLE = Pattern.compile("(?i)!\\s*+title\\s*+:");

    /** ##, #@#, #?#, #$#, #%#, $$ or the like, in the first word. "## Ads" and "#####" are comments. */
    private static final Pattern COSMETIC = Pattern.compile(
            "#[@?$%]*+#[^\\s#]|(?![^#$]*://)(\\[\\$[^\\]]*+\\])?[^\\s#$]++(#[@?$%]*+#|\\$@?\\$)|\\[\\$");

    private final TargetParser targets;
    private final RuleSink sink;

    /** The list says that it is one, so a line such as ".ads.js" is a pattern though it could be a plain entry. */
    private boolean isDeclared;

    /** It has rules that can be nothing else, so a line that is no plain entry is a pattern. */
    private boolean isAmongThem;

    AdblockRules(TargetParser targets, RuleSink sink) {
        this.targets = targets;
        this.sink = sink;
    }

    static boolean isAnchored(String text) {
        return text.startsWith("|") || text.startsWith("@@");
    }

    static boolean isHeader(String text) {
        return text.startsWith("[") && HEADER.matcher(text).matches();
    }

    static boolean isCosmetic(String text) {
        return StringUtils.containsAny(text, '#', '$') && COSMETIC.matcher(text).lookingAt();
    }

    void preview(List<String> firstLines) {
        List<String> lines = firstLines.stream().map(String::trim).toList();
        isAmongThem = lines.stream().anyMatch(line -> isAnchored(line) || isCosmetic(line));
        isDeclared = lines.stream()
                .anyMatch(line ->
                        isHeader(line) || (isAmongThem && TITLE.matcher(line).lookingAt()));
    }

    boolean isAmongThem() {
        return isAmongThem;
    }

    @Override
    public boolean claims(Line line) {
        return isAnchored(line.text())
                || isCosmetic(line.text())
                || (isDeclared
                        && (line.words().size() == 1
                                || AdblockRule.hasOptions(line.words().get(0))));
    }

    @Override
    public void read(Line line) throws InvalidUrlException {
        if (isCosmetic(line.text())) {
            throw new InvalidUrlException("a cosmetic rule changes a page and blocks no URL");
        }
        AdblockRule rule = AdblockRule.parse(line.text(), targets);
        if (rule.cancels()) {
            sink.cancel(rule.target(), rule.tier());
        } else {
            sink.add(rule.target(), rule.tier());
        }
    }
}
