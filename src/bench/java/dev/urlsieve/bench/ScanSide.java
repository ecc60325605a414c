package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.testing.Client;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Scans texts of one size, ordinary ones and those made to be slow. Its rates are bytes a second, not URLs. */
final class ScanSide implements Side {
    private static final int BYTES_A_PASS = 4_000_000;

    /** A text is its piece again and again, with a number in place of each #. */
    private record Shape(String name, String type, String piece) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape(
                    "prose",
                    "text/plain",
                    "It was no. # of 3.5 million, e.g. in setup.py, and so we all went home. ".repeat(4)
                            + "See [it](https://a#.example/x). "),
            new Shape(
                    "e-mail",
                    "text/html",
                    "<tr><td style=\"padding:0;color:red\"><p>Some words &amp; <b>more</b> of them, <a href=\"https://a.example/#\">here</a>.</td></tr>"),
            new Shape("links with no spaces", "text/plain", "a#.com/x)http://b#.com,"),
            new Shape("letters of four bytes", "text/plain", "\uD835\uDC00"),
            new Shape("dots", "text/plain", "a.b#."),
            new Shape("schemes and brackets", "text/plain", "http://(((@"),
            new Shape("open tags", "text/html", "<div><span x=#><table><td></b>"));

    private final HttpTarget target;
    private final String filter = SizedFilters.newName();
    private final int bytes;

    ScanSide(HttpTarget target, int bytes) {
        this.target = target;
        this.bytes = bytes;
        BlacklistSide.loadFeed(target, filter);
    }

    @Override
    public Map<String, Pass> round() {
        Map<String, Pass> passes = new LinkedHashMap<>();
        for (Shape shape : SHAPES) {
            StringBuilder text = new StringBuilder();
            for (int i = 0; text.length() < bytes; i++) {
                text.append(shape.piece.replace("#", String.valueOf(i)));
            }
            byte[] body = Arrays.copyOf(text.toString().getBytes(UTF_8), bytes);
            Client client = target.client().with("Content-Type", shape.type);
            Pass.Meter meter = new Pass.Meter(target).start();
            for (int sent = 0; sent < BYTES_A_PASS; sent += bytes) {
                client.send("POST", "/v1/filters/" + filter + "/scan", body).expect(200);
            }
            passes.put(shape.name, meter.stop(0, BYTES_A_PASS));
        }
        return passes;
    }

    @Override
    public void close() {
        target.delete(filter);
    }
}
