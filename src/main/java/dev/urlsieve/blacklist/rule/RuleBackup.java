package dev.urlsieve.blacklist.rule;

import dev.urlsieve.bytes.Records;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.List;

/** A blacklist's backup is its store's keys and values at one moment, and then an empty key. */
public final class RuleBackup {
    private static final int BATCH_BYTES = 1 << 18;

    private RuleBackup() {}

    /** A backup becomes another filter, to which no caller has sent an idempotency key. A replica needs them. */
    public static void write(RuleStore store, boolean withAnswers, DataOutput out) throws IOException {
        store.scan(StoreKeys.start(StoreKeys.EXPIRY), StoreKeys.end(StoreKeys.SOURCE), (key, value) -> {
            if (belongs(key) && (withAnswers || key[0] != StoreKeys.ANSWER)) {
                Records.writeBytes(key, out);
                Records.writeBytes(value, out);
            }
            return true;
        });
        Records.writeBytes(new byte[0], out);
    }

    /** Fills an empty store. */
    public static void read(DataInput in, RuleStore store) throws IOException {
        RuleStore.Staging staging = store.stage();
        List<RuleStore.Write> writes = new ArrayList<>();
        int bytes = 0;
        for (byte[] key = Records.readBytes(in); key.length > 0; key = Records.readBytes(in)) {
            if (!belongs(key)) {
                throw new StreamCorruptedException("it holds a key that is no blacklist's");
            }
            byte[] value = Records.readBytes(in);
            writes.add(new RuleStore.Write(key, value));
            bytes += key.length + value.length;
            if (bytes >= BATCH_BYTES) {
                staging.write(writes);
                writes.clear();
                bytes = 0;
            }
        }
        staging.write(writes);
        staging.finish();
    }

    private static boolean belongs(byte[] key) {
        return StoreKeys.isRule(key)
                || key[0] == StoreKeys.SOURCE
                || key[0] == StoreKeys.FORMAT
                || ((key[0] == StoreKeys.EXPIRY || key[0] == StoreKeys.ANSWER) && key.length > 1 + Long.BYTES);
    }
}
