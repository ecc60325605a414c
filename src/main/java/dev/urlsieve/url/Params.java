package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Edits the parameters of the path or query that a builder ends in. */
final class Params {
    private record Param(int start, int nameEnd, int end) {}

    private Params() {}

    /** Drops each matching {@code ;name=value}, and returns whether there was one. */
    static boolean dropFromPath(ByteBuilder url, int pathStart, ParamNames names) {
        byte[] text = url.array();
        int end = url.length();
        int at = ByteScan.indexOf(text, pathStart, end, ';');
        int written = at;
        while (at < end) {
            int next = ByteScan.indexOfEither(text, at + 1, end, ';', '/');
            int equals = ByteScan.indexOf(text, at, next, '=');
            if (text[at] != ';' || equals == next || !names.matches(text, at + 1, equals)) {
                System.arraycopy(text, at, text, written, next - at);
                written += next - at;
            }
            at = next;
        }
        url.truncate(written);
        return written < end;
    }

    /** Drops each matching parameter, and the {@code ?} with the last one. Returns whether there was one. */
    static boolean dropFromQuery(ByteBuilder url, int queryStart, ParamNames names) {
        byte[] text = url.array();
        int end = url.length();
        int written = queryStart;
        boolean passedAmpersand = false;
        for (Param param : split(text, queryStart, end, names.endAtSemicolon ? ';' : '&')) {
            // What follows a dropped parameter stays as far from what precedes it as it was.
            passedAmpersand |= text[param.start - 1] == '&';
            if (!names.matches(text, param.start, param.nameEnd)) {
                text[written] = (byte) (written == queryStart ? '?' : passedAmpersand ? '&' : ';');
                System.arraycopy(text, param.start, text, written + 1, param.end - param.start);
                written += 1 + param.end - param.start;
                passedAmpersand = false;
            }
        }
        url.truncate(written);
        return written < end;
    }

    /** Sorts by name. Repeats of a name keep their order, which servers can see. */
    static void sortQuery(ByteBuilder url, int queryStart, ByteBuilder scratch) {
        scratch.truncate(0);
        scratch.append(url.array(), queryStart, url.length());
        byte[] query = scratch.array();
        List<Param> params = split(query, 0, scratch.length(), '&');
        params.sort((a, b) -> Arrays.compare(query, a.start, a.nameEnd, query, b.start, b.nameEnd));
        url.truncate(queryStart);
        for (Param param : params) {
            url.append(url.length() == queryStart ? '?' : '&');
            url.append(query, param.start, param.end);
        }
    }

    private static List<Param> split(byte[] text, int queryStart, int end, char otherSeparator) {
        List<Param> params = new ArrayList<>();
        int separator = queryStart;
        while (separator < end) {
            int next = ByteScan.indexOfEither(text, separator + 1, end, '&', otherSeparator);
            params.add(new Param(separator + 1, ByteScan.indexOf(text, separator + 1, next, '='), next));
            separator = next;
        }
        return params;
    }
}
