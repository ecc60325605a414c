package dev.urlsieve.blacklist.command;

import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.source.AddResult;
import dev.urlsieve.blacklist.source.FormatUpgrade;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.blacklist.source.Policy;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.IdempotencyLog;
import java.io.DataInput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes as commands: written for the log, and read back by each replica. */
public record Commands(CommandLog log) implements RuleChanges {
    private static final byte ADD = 1;
    private static final byte REMOVE = 2;
    private static final byte IMPORT = 3;
    private static final byte REPLACE = 4;
    private static final byte NOTE_CURRENT = 5;
    private static final byte NOTE_FAILURE = 6;
    private static final byte DROP = 7;
    private static final byte REMOVE_ONCE = 8;
    private static final byte ROLL_BACK = 9;
    private static final byte SET_PAUSED = 10;
    private static final byte UNSUBSCRIBE = 11;
    private static final byte PUT_POLICY = 12;

    /** Added to the type. A command without it is of format 1, and its keys are spelt as they were then. */
    private static final byte FORMAT_2 = 0x20;

    @Override
    public AddResult add(List<byte[]> keys, RuleOptions options, IdempotencyLog.@Nullable Request request, long now) {
        long[] values = submit(ADD, now, out -> {
            Records.writeAll(keys, Records::writeBytes, out);
            CommandFields.writeOptions(options, out);
            out.writeBoolean(request != null);
            if (request != null) {
                request.write(out);
            }
        });
        return AddResult.of(keys.size(), values);
    }

    @Override
    public AddResult remove(List<byte[]> keys, IdempotencyLog.@Nullable Request request, long now) {
        long[] values = submit(request == null ? REMOVE : REMOVE_ONCE, now, out -> {
            Records.writeAll(keys, Records::writeBytes, out);
            if (request != null) {
                request.write(out);
            }
        });
        return AddResult.of(keys.size(), values);
    }

    @Override
    public Imported importRules(Feed feed, RuleOptions options, long now) {
        long[] counts = submit(IMPORT, now, out -> {
            CommandFields.writeOptions(options, out);
            CommandFields.writeFeed(feed, out);
        });
        return new Imported(counts[0], counts[1], counts[2], counts[3]);
    }

    @Override
    public long replace(String source, Feed feed, Loading loading, long now) {
        return submit(REPLACE, now, out -> {
            Records.writeText(source, out);
            loading.write(out);
            CommandFields.writeFeed(feed, out);
        })[0];
    }

    @Override
    public void rollBack(String source, boolean pauses) {
        submit(ROLL_BACK, source, out -> out.writeBoolean(pauses));
    }

    @Override
    public void setPaused(String source, boolean paused) {
        submit(SET_PAUSED, source, out -> out.writeBoolean(paused));
    }

    @Override
    public void unsubscribe(String source) {
        submit(UNSUBSCRIBE, source, out -> {});
    }

    @Override
    public boolean putPolicy(String name, @Nullable Policy policy) {
        long[] isNew = submit(PUT_POLICY, name, out -> {
            out.writeBoolean(policy != null);
            if (policy != null) {
                policy.write(out);
            }
        });
        return isNew[0] != 0;
    }

    @Override
    public void noteCurrent(String source, long now) {
        submit(NOTE_CURRENT, now, out -> Records.writeText(source, out));
    }

    @Override
    public void noteFailure(String source, String error) {
        submit(NOTE_FAILURE, source, out -> Records.writeText(error, out));
    }

    @Override
    public void drop(String source) {
        submit(DROP, source, out -> {});
    }

    /** A command that is logged was accepted once, so an idempotency key can no longer stand in its way. */
    public static CommandLog.Result apply(DataInput in, boolean isLogged, LocalChanges rules, FormatUpgrade upgrade)
            throws IOException {
        byte type = in.readByte();
        boolean isFormat2 = (type & FORMAT_2) != 0;
        if (isFormat2) {
            upgrade.run();
        }
        long now = in.readLong();
        long[] values = {};
        switch (type & ~FORMAT_2) {
            case ADD -> {
                List<byte[]> keys = Records.readAll(in, Records::readBytes);
                RuleOptions options = CommandFields.readOptions(in, isFormat2);
                var request = in.readBoolean() ? IdempotencyLog.Request.read(in) : null;
                return resultOf(rules.add(keys, options, request, isLogged, now));
            }
            case REMOVE, REMOVE_ONCE -> {
                List<byte[]> keys = Records.readAll(in, Records::readBytes);
                var request = (type & ~FORMAT_2) == REMOVE ? null : IdempotencyLog.Request.read(in);
                return resultOf(rules.remove(keys, request, isLogged, now));
            }
            case IMPORT -> {
                RuleOptions options = CommandFields.readOptions(in, isFormat2);
                Imported imported = rules.importRules(CommandFields.readFeed(in), options, now);
                values =
                        new long[] {imported.added(), imported.duplicates(), imported.updated(), imported.overridden()};
            }
            case REPLACE -> {
                String source = Records.readText(in);
                Loading loading = isFormat2
                        ? Loading.read(in)
                        : new Loading(
                                Loading.Cause.UPLOAD,
                                Records.readText(in),
                                SourceInfo.ANY_SHRINK,
                                null,
                                Mode.ENFORCE,
                                "");
                values = new long[] {rules.replace(source, CommandFields.readFeed(in), loading, now)};
            }
            case ROLL_BACK -> rules.rollBack(Records.readText(in), in.readBoolean());
            case SET_PAUSED -> rules.setPaused(Records.readText(in), in.readBoolean());
            case UNSUBSCRIBE -> rules.unsubscribe(Records.readText(in));
            case PUT_POLICY ->
                values = new long[] {
                    rules.putPolicy(Records.readText(in), in.readBoolean() ? Policy.read(in) : null) ? 1 : 0
                };
            case NOTE_CURRENT -> rules.noteCurrent(Records.readText(in), now);
            case NOTE_FAILURE -> rules.noteFailure(Records.readText(in), Records.readText(in));
            case DROP -> rules.drop(Records.readText(in));
            default -> throw new StreamCorruptedException("a command is of an unknown type");
        }
        return new CommandLog.Result(values, true);
    }

    private static CommandLog.Result resultOf(AddResult result) {
        return new CommandLog.Result(result.toValues(), !result.isRepeat());
    }

    /** For a change to one source or policy, which needs no timestamp. */
    private long[] submit(byte type, String name, Records.Content fields) {
        return submit(type, 0, out -> {
            Records.writeText(name, out);
            fields.write(out);
        });
    }

    private long[] submit(byte type, long now, Records.Content fields) {
        return log.submit(out -> {
            out.writeByte(type | FORMAT_2);
            out.writeLong(now);
            fields.write(out);
        });
    }
}
