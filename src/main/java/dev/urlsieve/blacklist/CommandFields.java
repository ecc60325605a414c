package dev.urlsieve.blacklist;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Ttl;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** The stored form of what {@link Commands} carry. */
final class CommandFields {
    private static final byte END = 0;
    private static final byte RULE = 1;
    private static final byte CANCELLATION = 2;

    private CommandFields() {}

    static void writeKeys(List<byte[]> keys, DataOutput out) throws IOException {
        out.writeInt(keys.size());
        for (byte[] key : keys) {
            Records.writeBytes(key, out);
        }
    }

    static List<byte[]> readKeys(DataInput in) throws IOException {
        List<byte[]> keys = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            keys.add(Records.readBytes(in));
        }
        return keys;
    }

    /** Scope and force have done their work by the time that there are rules. */
    static void writeOptions(RuleOptions options, DataOutput out) throws IOException {
        out.writeBoolean(options.action() == Action.ALLOW);
        out.writeBoolean(options.reason() != null);
        if (options.reason() != null) {
            Records.writeText(options.reason(), out);
        }
        Records.writeText(options.ttl() == null ? "" : options.ttl().toString(), out);
    }

    static RuleOptions readOptions(DataInput in) throws IOException {
        Action action = in.readBoolean() ? Action.ALLOW : Action.BLOCK;
        String reason = in.readBoolean() ? Records.readText(in) : null;
        String ttl = Records.readText(in);
        return new RuleOptions(null, action, reason, ttl.isEmpty() ? null : Ttl.parse(ttl), false);
    }

    static void writeFeed(Feed feed, DataOutput out) throws IOException {
        feed.readInto(new RuleSink() {
            @Override
            public void add(Target target, Action action, boolean important) {
                write(RULE, target, Tier.of(action, important));
            }

            @Override
            public void cancel(Target target, Action action, boolean important) {
                write(CANCELLATION, target, Tier.of(action, important));
            }

            private void write(byte type, Target target, Tier tier) {
                try {
                    out.writeByte(type);
                    Records.writeBytes(StoreKeys.rule(StoreKeys.MANUAL_EDITION, tier, target), out);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
        out.writeByte(END);
    }

    /** It reads as it is used, so it must be the command's last field. */
    static Feed readFeed(DataInput in) {
        return sink -> {
            try {
                for (byte type = in.readByte(); type != END; type = in.readByte()) {
                    byte[] key = Records.readBytes(in);
                    Tier tier = StoreKeys.tier(key);
                    boolean important = tier == Tier.of(tier.action, true);
                    if (type == RULE) {
                        sink.add(StoreKeys.target(key), tier.action, important);
                    } else {
                        sink.cancel(StoreKeys.target(key), tier.action, important);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
