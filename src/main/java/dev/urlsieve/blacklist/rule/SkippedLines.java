package dev.urlsieve.blacklist.rule;

import dev.urlsieve.bytes.Records;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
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
        long count = in.readLong();
        List<Reason> reasons = new ArrayList<>();
        for (int left = Records.readCount(in, MAX_REASONS); left > 0; left--) {
            reasons.add(new Reason(in.readLong(), Records.readText(in), in.readLong()));
        }
        return new SkippedLines(count, reasons);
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
