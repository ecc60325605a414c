package dev.urlsieve.blacklist.rule;

import static java.nio.charset.StandardCharsets.US_ASCII;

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

    /** Which types of key are written. */
    public enum Contents {
        /** No caller has sent an idempotency key to the filter that it becomes, and subscriptions hold secrets. */
        BACKUP("EFPRS"),
        REPLICA("EFIPRSU"),
        /** What a clear keeps. */
        SETUP("FPU");

        private final String types;

        Contents(String types) {
            this.types = types;
        }
    }

    public static void write(RuleStore store, Contents contents, DataOutput out) throws IOException {
        RuleStore.Visitor<IOException> copy = (key, value) -> {
            if (belongs(key) && contents.types.indexOf(key[0]) >= 0) {
                Records.writeBytes(key, out);
                Records.writeBytes(value, out);
            }
            return true;
        };
        if (contents == Contents.SETUP) {
            for (byte type : contents.types.getBytes(US_ASCII)) {
                store.scan(StoreKeys.start(type), StoreKeys.end(type), copy);
            }
        } else {
            // One scan, so that sources and their rules are of one moment.
            store.scan(StoreKeys.start(StoreKeys.EXPIRY), StoreKeys.end(StoreKeys.SUBSCRIPTION), copy);
        }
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
                || key[0] == StoreKeys.POLICY
                || key[0] == StoreKeys.SUBSCRIPTION
                || key[0] == StoreKeys.FORMAT
                || ((key[0] == StoreKeys.EXPIRY || key[0] == StoreKeys.ANSWER) && key.length > 1 + Long.BYTES);
    }
}
