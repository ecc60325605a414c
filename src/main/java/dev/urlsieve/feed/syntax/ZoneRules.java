package dev.urlsieve.feed.syntax;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The records of a response policy zone (RPZ). */
final class ZoneRules implements LineSyntax {
    /** Far more than DNS allows. It keeps a run of relative origins from growing without end. */
    private static final int MAX_NAME_BYTES = 1024;

    private static final Set<String> TYPES = Set.of("cname", "soa", "ns", "a", "aaaa", "txt");
    private static final Pattern TTL_OR_CLASS = Pattern.compile("in|(\\d++[smhdw]?)++");
    private static final List<String> OTHER_TRIGGERS =
            List.of(".rpz-ip", ".rpz-nsip", ".rpz-nsdname", ".rpz-client-ip");

    private final TargetParser targets;
    private final RuleSink sink;
    private String origin = "";
    private String zone = "";
    private String owner = "";
    private boolean isInsideRecord;

    ZoneRules(TargetParser targets, RuleSink sink) {
        this.targets = targets;
        this.sink = sink;
    }

    /** Whether an SOA record's bracket is still open, so that the next line belongs to it. */
    boolean isInsideRecord() {
        return isInsideRecord;
    }

    @Override
    public boolean claims(Line line) {
        if (isInsideRecord || line.words().size() < 2) {
            return isInsideRecord;
        }
        List<String> words = wordsOf(line);
        return words.size() > 1
                && (words.get(0).equals("$origin") || words.get(0).equals("$ttl") || typeIndex(words, line) >= 0);
    }

    @Override
    public void read(Line line) throws InvalidUrlException {
        String text = StringUtils.substringBefore(line.text(), ';');
        List<String> words = wordsOf(line);
        if (isInsideRecord) {
            isInsideRecord = !text.contains(")");
        } else if (words.get(0).equals("$origin")) {
            origin = fullName(words.get(1));
            zone = zone.isEmpty() ? origin : zone;
        } else if (!words.get(0).equals("$ttl")) {
            if (hasOwner(words, line)) {
                owner = fullName(words.get(0));
            }
            int type = typeIndex(words, line);
            readRecord(words.get(type), words.get(type + 1), text);
        }
    }

    private void readRecord(String type, String data, String text) throws InvalidUrlException {
        switch (type) {
            case "soa" -> {
                zone = owner;
                isInsideRecord = text.lastIndexOf('(') > text.lastIndexOf(')');
            }
            case "ns" -> {}
            case "cname" -> addRule(tier(data));
            default -> {
                if (!HostsRules.isNullAddress(data)) {
                    throw new InvalidUrlException("of a zone's records, only CNAME and a null address block");
                }
                addRule(Tier.BLOCK);
            }
        }
    }

    private static List<String> wordsOf(Line line) {
        return List.of(StringUtils.split(Ascii.toLowerCase(StringUtils.substringBefore(line.text(), ';')), " \t"));
    }

    /** An owner such as "1d" or "in" can be told from a TTL or a class only by standing at the line's start. */
    private static boolean hasOwner(List<String> words, Line line) {
        return typeFrom(words, 1) >= 0 && !(line.isIndented() && typeFrom(words, 0) >= 0);
    }

    private static int typeIndex(List<String> words, Line line) {
        return typeFrom(words, hasOwner(words, line) ? 1 : 0);
    }

    /** Returns -1 unless a type and its data follow. */
    private static int typeFrom(List<String> words, int first) {
        int at = first;
        while (at < words.size() && TTL_OR_CLASS.matcher(words.get(at)).matches()) {
            at++;
        }
        if (at + 1 >= words.size() || !TYPES.contains(words.get(at))) {
            return -1;
        }
        boolean isLast = at + 2 == words.size();
        return switch (words.get(at)) {
            case "soa", "txt" -> at;
            case "a", "aaaa" -> isLast && InetAddresses.isInetAddress(words.get(at + 1)) ? at : -1;
            default -> isLast ? at : -1;
        };
    }

    private String fullName(String name) throws InvalidUrlException {
        String full;
        if (name.endsWith(".")) {
            full = name.substring(0, name.length() - 1);
        } else if (name.equals("@")) {
            full = origin;
        } else {
            full = origin.isEmpty() ? name : name + "." + origin;
        }
        if (full.length() > MAX_NAME_BYTES) {
            throw new InvalidUrlException("the name is longer than " + MAX_NAME_BYTES + " bytes");
        }
        return full;
    }

    private static Tier tier(String policy) throws InvalidUrlException {
        return switch (policy) {
            case ".", "*.", "rpz-drop." -> Tier.BLOCK;
            case "rpz-passthru." -> Tier.PASSTHRU;
            default -> throw new InvalidUrlException("an RPZ rule that redirects is not supported");
        };
    }

    private void addRule(Tier tier) throws InvalidUrlException {
        if (owner.equals(zone)) {
            throw new InvalidUrlException("the RPZ rule names no host");
        }
        String name = owner.endsWith("." + zone) ? owner.substring(0, owner.length() - zone.length() - 1) : owner;
        if (OTHER_TRIGGERS.stream().anyMatch(name::endsWith)) {
            throw new InvalidUrlException("an RPZ trigger on an address or a name server is not supported");
        }
        sink.add(targets.name(name, Scope.HOST), tier);
    }
}
