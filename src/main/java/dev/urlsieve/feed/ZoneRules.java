package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.urlsieve.blacklist.Action;
import dev.urlsieve.blacklist.RuleSink;
import dev.urlsieve.blacklist.Scope;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import java.util.Set;

/** The records of a response policy zone (RPZ). */
final class ZoneRules {
    /** Far more than DNS allows. It keeps a run of relative origins from growing without end. */
    private static final int MAX_NAME_BYTES = 1024;

    /** Owner, TTL, class, type, data, and the rest. */
    private static final Splitter WORDS =
            Splitter.on(CharMatcher.anyOf(" \t")).omitEmptyStrings().limit(6);

    private static final Set<String> TYPES = Set.of("cname", "soa", "ns", "a", "aaaa", "txt");
    private static final List<String> OTHER_TRIGGERS =
            List.of(".rpz-ip", ".rpz-nsip", ".rpz-nsdname", ".rpz-client-ip");

    private final EntryParser entries;
    private final RuleSink sink;
    private String origin = "";
    private String zone = "";
    private String owner = "";
    private boolean isInsideRecord;

    ZoneRules(EntryParser entries, RuleSink sink) {
        this.entries = entries;
        this.sink = sink;
    }

    /** Whether an SOA record's bracket is still open, so that the next line belongs to it. */
    boolean isInsideRecord() {
        return isInsideRecord;
    }

    void continueRecord(byte[] text, int from, int to) {
        int end = ByteScan.indexOf(text, from, to, ';');
        isInsideRecord = ByteScan.indexOf(text, from, end, ')') == end;
    }

    /** Returns false if the line is not from a zone file. */
    boolean read(byte[] text, int from, int to) throws InvalidUrlException {
        String line = Ascii.toLowerCase(Text.raw(text, from, ByteScan.indexOf(text, from, to, ';')));
        List<String> words = WORDS.splitToList(line);
        if (words.size() < 2) {
            return false;
        }
        if (line.startsWith("$")) {
            return readDirective(words.get(0), words.get(1));
        }
        int type = typeIndex(words, 1);
        if (type >= 0 && !isTtlOrClass(words.get(0))) {
            owner = fullName(words.get(0));
        } else {
            type = typeIndex(words, 0);
        }
        if (type < 0) {
            return false;
        }
        switch (words.get(type)) {
            case "soa" -> {
                zone = owner;
                isInsideRecord = line.lastIndexOf('(') > line.lastIndexOf(')');
            }
            case "ns" -> {}
            case "cname" -> {
                if (words.size() > type + 2) {
                    return false;
                }
                addRule(action(words.get(type + 1)));
            }
            default -> {
                if (words.size() > type + 2 && !words.get(type).equals("txt")) {
                    return false;
                }
                throw new InvalidUrlException("of a zone's records, only CNAME blocks or allows");
            }
        }
        return true;
    }

    private boolean readDirective(String directive, String value) throws InvalidUrlException {
        if (directive.equals("$origin")) {
            origin = fullName(value);
            zone = zone.isEmpty() ? origin : zone;
            return true;
        }
        return directive.equals("$ttl");
    }

    /** Returns -1 unless a type and its data follow. */
    private static int typeIndex(List<String> words, int first) {
        int at = first;
        while (at < words.size() && isTtlOrClass(words.get(at))) {
            at++;
        }
        return at + 1 < words.size() && TYPES.contains(words.get(at)) ? at : -1;
    }

    private static boolean isTtlOrClass(String word) {
        return word.equals("in") || (Character.isDigit(word.charAt(0)) && word.indexOf('.') < 0);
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

    private static Action action(String policy) throws InvalidUrlException {
        return switch (policy) {
            case ".", "*.", "rpz-drop." -> Action.BLOCK;
            case "rpz-passthru." -> Action.ALLOW;
            default -> throw new InvalidUrlException("an RPZ rule that redirects is not supported");
        };
    }

    private void addRule(Action action) throws InvalidUrlException {
        if (owner.equals(zone)) {
            throw new InvalidUrlException("the RPZ rule names no host");
        }
        String name = owner.endsWith("." + zone) ? owner.substring(0, owner.length() - zone.length() - 1) : owner;
        if (OTHER_TRIGGERS.stream().anyMatch(name::endsWith)) {
            throw new InvalidUrlException("an RPZ trigger on an address or a name server is not supported");
        }
        byte[] bytes = name.getBytes(ISO_8859_1);
        sink.add(entries.nameOrWildcard(bytes, 0, bytes.length, Scope.HOST), action, false);
    }
}
