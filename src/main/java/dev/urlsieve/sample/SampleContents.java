package dev.urlsieve.sample;

import dev.urlsieve.bytes.Records;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Entries of a sample, with the threshold that they are all under. */
public record SampleContents(long threshold, List<UrlSample.Entry> entries) implements Serializable {
    public int likelyBytes() {
        return entries.stream()
                .mapToInt(entry -> Long.BYTES + Integer.BYTES + entry.url().length())
                .sum();
    }

    public void write(DataOutput out) throws IOException {
        out.writeLong(threshold);
        out.writeInt(entries.size());
        for (UrlSample.Entry entry : entries) {
            out.writeLong(entry.rank());
            Records.writeText(entry.url(), out);
        }
    }

    /** Entry by entry, so that the sample's own limits bound the memory taken. */
    public static void readInto(UrlSample sample, DataInput in) throws IOException {
        sample.include(new SampleContents(in.readLong(), List.of()));
        for (int left = in.readInt(); left > 0; left--) {
            sample.offer(new UrlSample.Entry(in.readLong(), Records.readText(in)));
        }
    }
}
