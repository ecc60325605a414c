package dev.urlsieve.blacklist.command;

import com.google.common.base.Strings;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.ManualRules;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Ttl;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.commons.io.function.Uncheck;

/** The stored form of what {@link Commands} carry. */
final class CommandFields {
    private static final byte END = 0;
    private static final byte RULE = 1;
    private static final byte CANCELLATION = 2;
    private static final byte SKIPPED = 3;
    private static final byte NOTE = 4;

    /** An add's tier is stored as its place here. */
    private static final List<Tier> MANUAL_TIERS = List.of(Tier.BLOCK, Tier.ALLOW, Tier.IMPORTANT_ALLOW);

    private CommandFields() {}

    /** Scope and force have done their work by the time that there are rules. */
    static void writeOptions(RuleOptions options, DataOutput out) throws IOException {
        out.writeByte(MANUAL_TIERS.indexOf(options.tier()));
        out.writeBoolean(options.reason() != null);
        if (options.reason() != null) {
            Records.writeText(options.reason(), out);
        }
        Records.writeText(options.ttl() == null ? "" : options.ttl().toString(), out);
        Records.writeText(Strings.nullToEmpty(options.category()), out);
        Records.writeText(Strings.nullToEmpty(options.author()), out);
    }

    static RuleOptions readOptions(DataInput in, boolean isFormat2) throws IOException {
        Tier tier = MANUAL_TIERS.get(in.readByte());
        String reason = in.readBoolean() ? Records.readText(in) : null;
        String ttl = Records.readText(in);
        return new RuleOptions(
                null,
                tier.action,
                tier.isImportant(),
                reason,
                ttl.isEmpty() ? null : Ttl.parse(ttl),
                false,
                isFormat2 ? Strings.emptyToNull(Records.readText(in)) : null,
                isFormat2 ? Strings.emptyToNull(Records.readText(in)) : null);
    }

    static void writeFeed(Feed feed, DataOutput out) throws IOException {
        feed.readInto(new RuleSink() {
            @Override
            public void add(Target target, Tier tier) {
                write(RULE, fields -> Records.writeBytes(ManualRules.key(target, tier), fields));
            }

            @Override
            public void cancel(Target target, Tier tier) {
                write(CANCELLATION, fields -> Records.writeBytes(ManualRules.key(target, tier), fields));
            }

            @Override
            public void useNote(RuleNote note) {
                write(NOTE, fields -> Records.writeBytes(note.encode(), fields));
            }

            @Override
            public void noteSkipped(SkippedLines skipped) {
                write(SKIPPED, skipped::write);
            }

            private void write(byte type, Records.Content fields) {
                Uncheck.run(() -> out.writeByte(type));
                Uncheck.run(() -> fields.write(out));
            }
        });
        out.writeByte(END);
    }

    /** It reads as it is used, so it must be the command's last field. */
    static Feed readFeed(DataInput in) {
        return sink -> Uncheck.run(() -> {
            for (byte type = in.readByte(); type != END; type = in.readByte()) {
                if (type == SKIPPED) {
                    sink.noteSkipped(SkippedLines.read(in));
                } else if (type == NOTE) {
                    sink.useNote(RuleNote.decode(Records.readBytes(in)));
                } else {
                    byte[] key = Records.readBytes(in);
                    BiConsumer<Target, Tier> take = type == RULE ? sink::add : sink::cancel;
                    take.accept(StoreKeys.target(key), StoreKeys.tier(key));
                }
            }
        });
    }
}
