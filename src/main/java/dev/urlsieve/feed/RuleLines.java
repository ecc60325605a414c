package dev.urlsieve.feed;

import dev.urlsieve.blacklist.Action;
import dev.urlsieve.blacklist.RuleSink;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.url.InvalidUrlException;

/** Tells each line's format, and hands the line to that format's reader. */
final class RuleLines {
    private final EntryParser entries;
    private final RuleSink sink;
    private final int maxLineBytes;
    private final AdblockRules adblock;
    private final HostsRules hosts;
    private final DnsmasqRules dnsmasq;
    private final ZoneRules zone;

    RuleLines(EntryParser entries, RuleSink sink, int maxLineBytes) {
        this.entries = entries;
        this.sink = sink;
        this.maxLineBytes = maxLineBytes;
        adblock = new AdblockRules(entries, sink);
        hosts = new HostsRules(entries, sink);
        dnsmasq = new DnsmasqRules(entries, sink);
        zone = new ZoneRules(entries, sink);
    }

    /** The exception says why the line is skipped. */
    void read(byte[] text, int lineStart, int lineEnd) throws InvalidUrlException {
        int from = Text.skipSpace(text, lineStart, lineEnd);
        if (from == lineEnd || text[from] == '!' || text[from] == ';') {
            return;
        }
        int wordEnd = Text.wordEnd(text, from, lineEnd);
        if (AdblockRules.isCosmetic(text, from, wordEnd)) {
            throw new InvalidUrlException("a cosmetic rule changes a page and blocks no URL");
        }
        if (text[from] == '#' || AdblockRules.isHeader(text, from, lineEnd)) {
            return;
        }
        if (lineEnd - lineStart > maxLineBytes) {
            throw new InvalidUrlException("the line is longer than " + maxLineBytes + " bytes");
        }
        int to = Text.trimEnd(text, from, commentStart(text, wordEnd, lineEnd));
        if (zone.isInsideRecord()) {
            zone.continueRecord(text, from, to);
        } else if (wordEnd < to) {
            readWords(text, from, wordEnd, to);
        } else if (AdblockRules.isRule(text, from, to)) {
            adblock.read(text, from, to);
        } else if (DnsmasqRules.isRule(text, from, to)) {
            dnsmasq.read(text, from, to);
        } else {
            sink.add(entries.plain(text, from, to), Action.BLOCK, false);
        }
    }

    void finish() {
        if (zone.isInsideRecord()) {
            throw Refusal.invalid("The zone file is cut off: the bracket of its SOA record is never closed.");
        }
    }

    private void readWords(byte[] text, int from, int wordEnd, int to) throws InvalidUrlException {
        if (HostsRules.isAddress(text, from, wordEnd)) {
            hosts.read(text, from, wordEnd, to);
        } else if (!zone.read(text, from, to)) {
            throw new InvalidUrlException(EntryParser.INNER_SPACE);
        }
    }

    private static int commentStart(byte[] text, int wordEnd, int to) {
        int hash = ByteScan.indexOf(text, wordEnd, to, '#');
        while (hash < to && !Text.isSpace(text[hash - 1])) {
            hash = ByteScan.indexOf(text, hash + 1, to, '#');
        }
        return hash;
    }
}
