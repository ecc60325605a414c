package dev.urlsieve.bloom;

import com.dynatrace.hash4j.hashing.HashValue128;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;

/** A key's 128-bit hash, for the few places that hold them one by one. */
public record Fingerprint(long high, long low) implements Serializable {
    public static Fingerprint of(HashValue128 hash) {
        return new Fingerprint(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
    }

    public static Fingerprint read(DataInput in) throws IOException {
        return new Fingerprint(in.readLong(), in.readLong());
    }

    public void write(DataOutput out) throws IOException {
        out.writeLong(high);
        out.writeLong(low);
    }
}
