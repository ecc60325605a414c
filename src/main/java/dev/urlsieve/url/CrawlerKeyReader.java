package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.bytes.ByteSlice;

/**
 * The crawler's key. Merging two different pages loses one silently, while a missed merge costs one fetch, so it
 * merges only spellings that no server tells apart, plus what the options ask for. Reading a key gives that key.
 */
public final class CrawlerKeyReader implements UrlReader<ByteSlice> {
    private final boolean sortQuery;
    private final boolean keepFragment;
    private final ParamNames dropped;

    private final UrlParser parser = new UrlParser();
    private final ByteBuilder out = new ByteBuilder();
    private final ByteBuilder scratch = new ByteBuilder();
    private final ByteSlice key = new ByteSlice();

    public CrawlerKeyReader(boolean sortQuery, boolean keepFragment, ParamNames dropped) {
        this.sortQuery = sortQuery;
        this.keepFragment = keepFragment;
        this.dropped = dropped;
    }

    @Override
    public ByteSlice read(byte[] text, int from, int to) throws InvalidUrlException {
        return isKeyAlready(text, from, to) ? key.pointAt(text, from, to) : readInFull(text, from, to);
    }

    /** May say no wrongly, never yes. */
    boolean isKeyAlready(byte[] text, int from, int to) {
        int at = PlainText.pathStart(text, from, to);
        if (at < 0 || (editsParams() && ByteScan.indexOfEither(text, at, to, '?', ';') < to)) {
            return false;
        }
        while ((at = PlainText.runEnd(text, at, to)) < to) {
            byte b = text[at];
            boolean unchanged = b == '%'
                    ? Escapes.isNormalAt(text, at, to)
                    : b != '.' && !EncodeSet.PATH.contains(b) && !EncodeSet.QUERY.contains(b);
            if (!unchanged) {
                return false;
            }
            at++;
        }
        return true;
    }

    ByteSlice readInFull(byte[] text, int from, int to) throws InvalidUrlException {
        ParsedUrl url = parser.parse(text, from, to);
        // Dropping a parameter can uncover a dot segment or take away a stray %, so the rest is read again.
        while (write(url)) {
            url = parser.parse(out.array(), 0, out.length());
        }
        return key.pointAt(out);
    }

    private boolean editsParams() {
        return sortQuery || !dropped.isEmpty();
    }

    /** Returns whether it dropped a parameter. */
    private boolean write(ParsedUrl url) {
        byte[] text = url.text.array();
        out.truncate(0);
        Escapes.normalize(text, 0, url.pathStart, out);
        int path = out.length();
        Escapes.normalize(text, url.pathStart, url.queryStart, out);
        boolean droppedAny = !dropped.isEmpty() && Params.dropFromPath(out, path, dropped);

        int query = out.length();
        Escapes.normalize(text, url.queryStart, url.fragmentStart, out);
        if (out.length() > query) {
            droppedAny |= !dropped.isEmpty() && Params.dropFromQuery(out, query, dropped);
            if (sortQuery && !droppedAny) {
                Params.sortQuery(out, query, scratch);
            }
        }
        if (keepFragment) {
            Escapes.normalize(text, url.fragmentStart, url.text.length(), out);
        }
        return droppedAny;
    }
}
