package dev.urlsieve.blacklist;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.IdempotencyLog;
import java.io.DataInput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes as commands: written for the log, and read back by each replica. */
record Commands(CommandLog log) implements RuleChanges {
    private static final byte ADD = 1;
    private static final byte REMOVE = 2;
    private static final byte IMPORT = 3;
    private static final byte REPLACE = 4;
    private static final byte NOTE_CURRENT = 5;
    private static final byte NOTE_FAILURE = 6;
    private static final byte DROP = 7;

    @Override
    public boolean[] add(List<byte[]> keys, RuleOptions options, IdempotencyLog.@Nullable Request request, long now) {
        return unpack(keys.size(), submit(ADD, now, out -> {
            CommandFields.writeKeys(keys, out);
            CommandFields.writeOptions(options, out);
            out.writeBoolean(request != null);
            if (request != null) {
                request.write(out);
            }
        }));
    }

    @Override
    public boolean[] remove(List<byte[]> keys, long now) {
        return unpack(keys.size(), submit(REMOVE, now, out -> CommandFields.writeKeys(keys, out)));
    }

    @Override
    public Blacklist.Imported importRules(Feed feed, RuleOptions options, long now) {
        long[] counts = submit(IMPORT, now, out -> {
            CommandFields.writeOptions(options, out);
            CommandFields.writeFeed(feed, out);
        });
        return new Blacklist.Imported(counts[0], counts[1]);
    }

    @Override
    public long replace(String source, Feed feed, String version, long now) {
        return submit(REPLACE, now, out -> {
            Records.writeText(source, out);
            Records.writeText(version, out);
            CommandFields.writeFeed(feed, out);
        })[0];
    }

    @Override
    public void noteCurrent(String source, long now) {
        submit(NOTE_CURRENT, now, out -> Records.writeText(source, out));
    }

    @Override
    public void noteFailure(String source, String error) {
        submit(NOTE_FAILURE, 0, out -> {
            Records.writeText(source, out);
            Records.writeText(error, out);
        });
    }

    @Override
    public void drop(String source) {
        submit(DROP, 0, out -> Records.writeText(source, out));
    }

    /** @param isLogged the command was accepted once, so an idempotency key can no longer stand in its way */
    static CommandLog.Result obey(DataInput in, boolean isLogged, LocalChanges rules) throws IOException {
        byte type = in.readByte();
        long now = in.readLong();
        long[] values = {};
        switch (type) {
            case ADD -> {
                return obeyAdd(in, isLogged, rules.manual(), now);
            }
            case REMOVE -> values = pack(rules.remove(CommandFields.readKeys(in), now));
            case IMPORT -> {
                RuleOptions options = CommandFields.readOptions(in);
                Blacklist.Imported imported = rules.importRules(CommandFields.readFeed(in), options, now);
                values = new long[] {imported.added(), imported.duplicates()};
            }
            case REPLACE -> {
                String source = Records.readText(in);
                String version = Records.readText(in);
                values = new long[] {rules.replace(source, CommandFields.readFeed(in), version, now)};
            }
            case NOTE_CURRENT -> rules.noteCurrent(Records.readText(in), now);
            case NOTE_FAILURE -> rules.noteFailure(Records.readText(in), Records.readText(in));
            case DROP -> rules.drop(Records.readText(in));
            default -> throw new StreamCorruptedException("a command is of an unknown type");
        }
        return new CommandLog.Result(values, true);
    }

    private static CommandLog.Result obeyAdd(DataInput in, boolean isLogged, ManualRules manual, long now)
            throws IOException {
        List<byte[]> keys = CommandFields.readKeys(in);
        RuleOptions options = CommandFields.readOptions(in);
        IdempotencyLog.Request request = in.readBoolean() ? IdempotencyLog.Request.read(in) : null;
        boolean[] first = isLogged ? null : manual.firstAnswers(request, keys.size(), now);
        return new CommandLog.Result(
                pack(first == null ? manual.add(keys, options, request, now) : first), first == null);
    }

    private long[] submit(byte type, long now, Records.Content fields) {
        return log.submit(out -> {
            out.writeByte(type);
            out.writeLong(now);
            fields.write(out);
        });
    }

    private static long[] pack(boolean[] answers) {
        return Answers.toBits(answers).toLongArray();
    }

    private static boolean[] unpack(int count, long[] values) {
        return Answers.fromBits(BitSet.valueOf(values), count);
    }
}
