package dev.urlsieve.blacklist.rule;

import dev.urlsieve.bytes.Records;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/**
 * How many of a feed's lines gave no rule, and why. It holds none of their text, which may have a token in it.
 *
 * @param reasons the first few different ones
 */
public record SkippedLines(long count, List<Reason> reasons) {
    public static final int MAX_REASONS = 10;
    public static final SkippedLines NONE = new SkippedLines(0, List.of());

    /** One reason, with the first line that was skipped for it. */
    public record Reason(long line, String reason, long count) {}

    public static SkippedLines read(DataInput in) throws IOException {
        return new SkippedLines(
                in.readLong(),
                Records.readAll(in, at -> new Reason(at.readLong(), Records.readText(at), at.readLong())));
    }

    public void write(DataOutput out) throws IOException {
        out.writeLong(count);
        out.writeInt(reasons.size());
        for (Reason reason : reasons) {
            out.writeLong(reason.line);
            Records.writeText(reason.reason, out);
            out.writeLong(reason.count);
        }
    }
}
