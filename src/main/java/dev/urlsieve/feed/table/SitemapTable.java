package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.filter.Meter;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads the locations in a sitemap or a sitemap index. It takes no DOCTYPE, so no entity is expanded or fetched. */
record SitemapTable(@Nullable String column) implements Table {
    private static final Set<String> ROOTS = Set.of("urlset", "sitemapindex");

    /** As in urlset, url, loc. The locations of images and videos lie deeper. */
    private static final int LOCATION_DEPTH = 3;

    private static final int MAX_DEPTH = 50;

    /** The parser holds a whole comment, attribute or location in memory. */
    private static final int MAX_EVENT_BYTES = 1 << 20;

    static Refusal notASitemap() {
        return Refusal.invalid("The file is an HTML or XML page, not a list. Check where it was downloaded from.");
    }

    @Override
    public void read(InputStream text, EntrySink sink) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        Meter bytes = new Meter(text).allow(MAX_EVENT_BYTES, SitemapTable::tooLong);
        boolean isSitemap = false;
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(afterBlankStart(bytes));
            for (int depth = 0; xml.hasNext(); bytes.allow(MAX_EVENT_BYTES, SitemapTable::tooLong)) {
                int event = xml.next();
                if (event == XMLStreamConstants.DTD) {
                    throw Refusal.invalid("The XML has a DOCTYPE, which could define entities. A sitemap needs none.");
                } else if (event == XMLStreamConstants.END_ELEMENT) {
                    depth--;
                } else if (event == XMLStreamConstants.START_ELEMENT) {
                    isSitemap |= depth == 0 && ROOTS.contains(xml.getLocalName());
                    check(isSitemap, depth);
                    if (depth + 1 == LOCATION_DEPTH && xml.getLocalName().equals("loc")) {
                        send(
                                xml.getLocation().getLineNumber(),
                                xml.getElementText().trim(),
                                sink);
                    } else {
                        depth++;
                    }
                }
            }
        } catch (XMLStreamException e) {
            if (e.getNestedException() instanceof IOException failure) {
                throw failure;
            }
            throw !isSitemap
                    ? notASitemap()
                    : Refusal.invalid("The sitemap is cut off or malformed at line %d. An & must be written as &amp;."
                            .formatted(e.getLocation().getLineNumber()));
        }
    }

    private void check(boolean isSitemap, int depth) {
        if (!isSitemap) {
            throw notASitemap();
        }
        if (column != null && !column.equals("loc")) {
            throw Columns.missing(column, List.of("loc"));
        }
        if (depth == MAX_DEPTH) {
            throw tooLong();
        }
    }

    /** XML allows nothing before its declaration, but many sites' sitemaps have a blank line there. */
    private static Reader afterBlankStart(InputStream bytes) throws IOException {
        PushbackReader text = new PushbackReader(new InputStreamReader(bytes, UTF_8));
        int first;
        do {
            first = text.read();
        } while (Character.isWhitespace(first));
        text.unread(first);
        return text;
    }

    private static void send(long line, String location, EntrySink sink) {
        byte[] utf8 = location.getBytes(UTF_8);
        if (location.isEmpty() || location.codePoints().anyMatch(JsonList::isBroken)) {
            sink.skip(line, Text.excerpt(utf8, 0, utf8.length), "the location is empty, or is not UTF-8");
        } else {
            sink.entry(line, utf8, 0, utf8.length, Label.NONE);
        }
    }

    private static Refusal tooLong() {
        return Refusal.invalid("The XML has a part that is too long or nested too deeply.");
    }
}
