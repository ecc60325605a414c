package dev.urlsieve.blacklist.source;

import com.google.common.base.Strings;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.bytes.Records;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * How a feed is to replace a source's rules.
 *
 * @param version see {@link SourceInfo}
 * @param maxShrink the share of its rules that a source of 100 or more may lose
 * @param category of all its rules
 * @param subscription the settings of a subscription that was made through the API, or else empty
 */
public record Loading(
        Cause cause,
        String version,
        double maxShrink,
        @Nullable String category,
        Mode mode,
        String subscription) {

    public enum Cause {
        UPLOAD,
        /** It is refused if the source has been paused, or its subscription changed, since the fetch began. */
        REFRESH,
        /** The subscription is stored together with the rules of its first fetch. */
        SUBSCRIBE
    }

    public static Loading upload(@Nullable String category, Mode mode) {
        return new Loading(Cause.UPLOAD, "", SourceInfo.ANY_SHRINK, category, mode, "");
    }

    public static Loading read(DataInput in) throws IOException {
        return new Loading(
                Cause.valueOf(Records.readText(in)),
                Records.readText(in),
                in.readDouble(),
                Strings.emptyToNull(Records.readText(in)),
                in.readBoolean() ? Mode.MONITOR : Mode.ENFORCE,
                Records.readText(in));
    }

    public void write(DataOutput out) throws IOException {
        Records.writeText(cause.name(), out);
        Records.writeText(version, out);
        out.writeDouble(maxShrink);
        Records.writeText(Strings.nullToEmpty(category), out);
        out.writeBoolean(mode == Mode.MONITOR);
        Records.writeText(subscription, out);
    }

    @Override
    public String toString() {
        return "(hidden)";
    }
}
