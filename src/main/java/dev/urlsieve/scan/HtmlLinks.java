package dev.urlsieve.scan;

import com.google.common.base.CharMatcher;
import dev.urlsieve.filter.Refusal;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jsoup.select.NodeVisitor;

/** Finds what a page links to or loads, and the addresses in its text. */
final class HtmlLinks {
    private static final Set<String> URL_ATTRIBUTES =
            Set.of("action", "background", "cite", "data", "formaction", "href", "poster", "src", "xlink:href");

    /** In the conditional comments that Outlook shows. A namespace's name is never fetched. */
    private static final Pattern NAMESPACE = Pattern.compile("(?i)xmlns[:\\w]{0,20}=\"[^\"]{0,200}\"");

    /** A browser reads these as an address on another host, whatever the page's own is. */
    private static final Pattern ABSOLUTE = Pattern.compile("(?i)(?<scheme>https?|ftp|wss?):|[/\\\\]{2}");

    private static final Pattern OTHER_SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+-]*+:");

    /** jsoup drops any further ones, and a link could hide among those. */
    private static final int MAX_ATTRIBUTES = 512;

    private static final long ELEMENT_BYTES = 200;
    private static final long ATTRIBUTE_BYTES = 16;

    /** No page is denser than a run of tags, unless the parser has to open the same ones again and again. */
    private static final long MAX_BYTES_A_CHAR = 80;

    private final Links links;
    private final StringBuilder visible = new StringBuilder();
    /** The parser copies the attributes of a tag that is left open. */
    private final Set<Map.Entry<String, String>> seen = new HashSet<>();

    private final Document resolver;

    private HtmlLinks(Links links, String base) {
        this.links = links;
        resolver = new Document(base);
    }

    static void find(String html, Links links, LongConsumer memory) {
        Document page = parse(html, memory);
        HtmlLinks finder = new HtmlLinks(links, page.baseUri());
        page.traverse(new NodeVisitor() {
            @Override
            public void head(Node node, int depth) {
                finder.enter(node);
            }

            @Override
            public void tail(Node node, int depth) {
                finder.endWordAt(node);
            }
        });
        TextLinks.find(finder.visible.toString(), links, TextLinks.Reading.PROSE);
    }

    private static Document parse(String html, LongConsumer memory) {
        try (StreamParser parser = new StreamParser(Parser.htmlParser()).parse(html, "")) {
            long left = MAX_BYTES_A_CHAR * html.length() + 100 * ELEMENT_BYTES;
            for (Element element : (Iterable<Element>) parser::iterator) {
                long bytes = ELEMENT_BYTES + ATTRIBUTE_BYTES * element.attributesSize();
                left -= bytes;
                if (left < 0 || element.attributesSize() >= MAX_ATTRIBUTES) {
                    throw Refusal.tooLarge("The HTML has a tag with " + MAX_ATTRIBUTES
                            + " attributes or more, or leaves so many tags open that they can't be followed.");
                }
                memory.accept(bytes);
            }
            return parser.document();
        }
    }

    private void enter(Node node) {
        endWordAt(node);
        if (node instanceof TextNode text) {
            visible.append(text.getWholeText());
        } else if (node instanceof DataNode data) {
            findInCode(data.getWholeData());
        } else if (node instanceof Comment comment) {
            findInCode(NAMESPACE.matcher(comment.getData()).replaceAll(""));
        } else if (node instanceof Element element && element.attributesSize() > 0) {
            element.attributes().forEach(attribute -> read(attribute.getKey(), attribute.getValue()));
        }
    }

    /** Other tags, as in {@code bad<b>.example</b>}, leave a word whole. */
    private void endWordAt(Node node) {
        if (node instanceof Element element && (element.isBlock() || element.nameIs("br") || element.nameIs("a"))) {
            visible.append('\n');
        }
    }

    private void read(String attribute, String value) {
        if (attribute.startsWith("xmlns") || attribute.equals("itemtype") || !seen.add(Map.entry(attribute, value))) {
            return;
        }
        if (URL_ATTRIBUTES.contains(attribute)) {
            readAddress(value);
        } else {
            findInCode(value);
        }
    }

    private void readAddress(String value) {
        String address = CharMatcher.anyOf("\t\r\n").removeFrom(value).trim();
        Matcher absolute = ABSOLUTE.matcher(address);
        if (absolute.lookingAt()) {
            links.add(value, absolute.group("scheme") == null ? "http:" + address : address, false);
        } else if (OTHER_SCHEME.matcher(address).lookingAt()) {
            TextLinks.find(address, links, TextLinks.Reading.CODE);
        } else if (resolver.baseUri().isEmpty()) {
            // A browser takes bad.example/x for a folder, but mail programs open it.
            TextLinks.find(address, links, TextLinks.Reading.ALL_AS_GUESSES);
        } else {
            // All of the base is read, however little of it is kept.
            links.charge(resolver.baseUri().length());
            links.add(
                    value,
                    new Element("a")
                            .attr("href", address)
                            .appendTo(resolver.empty())
                            .absUrl("href"),
                    false);
        }
    }

    private void findInCode(String code) {
        if (code.contains("//")) {
            TextLinks.find(Parser.unescapeEntities(code, true), links, TextLinks.Reading.CODE);
        }
    }
}
