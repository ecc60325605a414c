package dev.urlsieve.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Ints;
import dev.urlsieve.bytes.ByteScan;
import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds commands in a connection's bytes, however they are cut, and reads no word twice. The items stay in place:
 * Netty's own Redis codec would make an object of each.
 */
final class CommandReader {
    private static final int SMALL_BYTES = 1024;
    private static final int MOST_INLINE_BYTES = 64 * 1024;
    private static final int MOST_DIGITS = 10;

    /** Those of BF.INSERT with every option. */
    private static final int MOST_WORDS_BEFORE_ITEMS = 11;

    private static final int UNFINISHED = Integer.MIN_VALUE;
    private static final int[] NO_BOUNDS = {};
    private static final Pattern WORD = Pattern.compile("\\S+");
    private static final Pattern HTTP = Pattern.compile("(?is)(POST|Host:)\\s.*|.* HTTP/\\d\\.\\d\\s*");

    private final int mostItems;
    private byte[] text = new byte[SMALL_BYTES];
    private int length;

    // The command being read: where it begins, how far it has been read, and its words.
    private int start;
    private int at;
    private int claimedWords;
    private int words;
    private int[] bounds = NO_BOUNDS;

    private @Nullable ErrorReply failure;

    CommandReader(int mostItems) {
        this.mostItems = mostItems;
    }

    /** Commands that were read before stay valid. */
    void append(ByteBuf bytes) {
        int count = bytes.readableBytes();
        if (count > text.length - length) {
            moveTo(new byte[capacityFor(count)]);
        }
        bytes.readBytes(text, length, count);
        length += count;
    }

    /** Of the array that would be needed to append that many bytes. */
    int capacityFor(int count) {
        return count <= text.length - length
                ? text.length
                : Math.max(text.length, unread() + count + unread() / 2 + Long.BYTES);
    }

    /** Reuses the room of the commands that were read, which must be done with. */
    void reclaim() {
        if (start > 0 && start >= unread()) {
            moveTo(text);
        }
    }

    /** Gives up the room that isn't in use. */
    void shrink() {
        if (text.length > Math.max(SMALL_BYTES, 2 * unread())) {
            moveTo(new byte[Math.max(SMALL_BYTES, unread())]);
        }
    }

    int unread() {
        return length - start;
    }

    long memoryBytes() {
        return text.length + (long) bounds.length * Integer.BYTES;
    }

    /** Why no more bytes are taken. Commands that came before that are still given. */
    @Nullable
    ErrorReply failure() {
        return failure;
    }

    void endWith(ErrorReply why) {
        failure = why;
    }

    /** Null until more bytes have come, and at a {@link #failure}, such as a claim of more than {@code mostBytes}. */
    @Nullable
    Command next(int mostBytes) {
        try {
            return read(mostBytes);
        } catch (ErrorReply malformed) {
            endWith(malformed);
            length = start;
            at = start;
            return null;
        }
    }

    /** Has the command that was just read come again. */
    void putBack(Command command) {
        start = command.start;
        at = start;
    }

    private @Nullable Command read(int mostBytes) {
        while (start < length) {
            if (!(text[start] == '*' ? readArray(mostBytes) : readInline(mostBytes))) {
                return null;
            }
            Command command = words == 0 ? null : new Command(text, start, at, bounds, words);
            start = at;
            words = 0;
            claimedWords = 0;
            bounds = NO_BOUNDS;
            if (command != null) {
                return command;
            }
        }
        return null;
    }

    private boolean readArray(int mostBytes) {
        if (at == start) {
            claimedWords = readLength();
            if (claimedWords == UNFINISHED) {
                return false;
            }
            if (claimedWords - MOST_WORDS_BEFORE_ITEMS > mostItems) {
                throw malformed("a command holds at most " + mostItems + " items");
            }
        }
        while (words < claimedWords) {
            int head = at;
            if (head == length) {
                return false;
            }
            if (text[head] != '$') {
                throw malformed("expected '$'");
            }
            int size = readLength();
            if (size == UNFINISHED) {
                return false;
            }
            if (size < 0 || size > mostBytes - (at - start) - 2) {
                throw size < 0 ? malformed("invalid length") : tooLong(mostBytes);
            }
            if (size + 2 > length - at) {
                at = head;
                return false;
            }
            addWord(at - start, at - start + size);
            skipLineEnd(at + size);
        }
        return true;
    }

    /** Reads a line such as "$80". Redis also takes the length -1. */
    private int readLength() {
        int first = at + 1 < length && text[at + 1] == '-' ? at + 2 : at + 1;
        int end = first;
        long value = 0;
        while (end < length && text[end] >= '0' && text[end] <= '9' && end - first < MOST_DIGITS) {
            value = 10 * value + text[end++] - '0';
        }
        if (length - end < 2) {
            return UNFINISHED;
        }
        if (end == first) {
            throw malformed("invalid length");
        }
        int read = first == at + 1 ? Ints.saturatedCast(value) : -1;
        skipLineEnd(end);
        return read;
    }

    private void skipLineEnd(int from) {
        if (text[from] != '\r' || text[from + 1] != '\n') {
            throw malformed("expected CRLF");
        }
        at = from + 2;
    }

    /** Words with spaces between them, as typed by hand or sent by a health check. */
    private boolean readInline(int mostBytes) {
        at = ByteScan.indexOf(text, at, length, '\n');
        if (at - start >= Math.min(mostBytes, MOST_INLINE_BYTES)) {
            throw tooLong(Math.min(mostBytes, MOST_INLINE_BYTES));
        }
        if (at == length) {
            return false;
        }
        String line = new String(text, start, ++at - start, ISO_8859_1);
        // Any web page can post to a local port, with commands in the body.
        if (HTTP.matcher(line).matches()) {
            throw malformed("this port doesn't speak HTTP");
        }
        if (line.contains("\"") || line.contains("'")) {
            throw malformed("an inline command can't hold quotes");
        }
        WORD.matcher(line).results().forEach(word -> addWord(word.start(), word.end()));
        return true;
    }

    private void addWord(int from, int to) {
        if (2 * words == bounds.length) {
            // A word takes six bytes or more, so what has come bounds what a mere claim can allocate.
            int likely = Math.min(claimedWords, unread() / 6);
            bounds = Arrays.copyOf(bounds, 2 * Math.max(likely, 2 * words + 1));
        }
        bounds[2 * words] = from;
        bounds[2 * words + 1] = to;
        words++;
    }

    private void moveTo(byte[] array) {
        System.arraycopy(text, start, array, 0, unread());
        text = array;
        length -= start;
        at -= start;
        start = 0;
    }

    private static ErrorReply tooLong(int mostBytes) {
        return malformed("this command may hold at most " + mostBytes + " bytes");
    }

    private static ErrorReply malformed(String why) {
        return new ErrorReply("ERR Protocol error: " + why);
    }
}
