package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.queue.ItemId;
import dev.urlsieve.testing.RawRedis;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/** A seen-set with a queue, as a crawler would use it on one kind of server. */
interface Frontier {
    int BATCH = 1_000;

    Target target();

    /** Made for one connection and one filter. */
    interface Crawler {
        /** Marks a batch, and queues it once it knows that its URLs are new. */
        void add(Wire wire, int batch) throws IOException;

        /** Returns how many it got. */
        int take(Wire wire) throws IOException;

        /** For the last take. */
        void finish(Wire wire) throws IOException;
    }

    Crawler crawler(String filter, List<String> urls);

    /** What the server says that its filters and queues take. */
    long memoryBytes();

    void dropQueue(String filter);

    record Ours(HttpTarget target) implements Frontier {
        private static final int ID_CHARS = ItemId.CHARS;

        /** The URLs hold no brace, so each one begins an item. */
        private static final int BEFORE_ID = "{\"id\":\"".length();

        @Override
        public Crawler crawler(String filter, List<String> urls) {
            String lines = String.join("\n", urls);
            StampedRequest add = new StampedRequest(head(filter, "add", "text/plain", lines.length()) + lines);
            ByteBuffer take = ISO_8859_1.encode(head(filter, "take?count=" + BATCH, "application/json", 0));
            byte[] reply = new byte[1 << 18];
            ByteBuilder ids = new ByteBuilder();
            return new Crawler() {
                private int taken;

                @Override
                public void add(Wire wire, int batch) throws IOException {
                    wire.send(add.forBatch(batch));
                    body(wire);
                }

                @Override
                public int take(Wire wire) throws IOException {
                    wire.send(take.rewind());
                    ByteBuffer body = body(wire);
                    int end = body.remaining();
                    body.get(reply, 0, end);
                    ids.truncate(0);
                    ids.appendAscii("{\"ids\":[");
                    taken = 0;
                    for (int at = ByteScan.indexOf(reply, 1, end, '{');
                            at < end;
                            at = ByteScan.indexOf(reply, at + BEFORE_ID + ID_CHARS, end, '{')) {
                        ids.append(taken++ == 0 ? ' ' : ',');
                        ids.append(reply, at + BEFORE_ID - 1, at + BEFORE_ID + ID_CHARS + 1);
                    }
                    ids.appendAscii("]}");
                    return taken;
                }

                @Override
                public void finish(Wire wire) throws IOException {
                    byte[] head = head(filter, "done", "application/json", ids.length())
                            .getBytes(ISO_8859_1);
                    wire.send(ByteBuffer.allocate(head.length + ids.length())
                            .put(head)
                            .put(ids.array(), 0, ids.length())
                            .flip());
                    String changed = ISO_8859_1.decode(body(wire)).toString();
                    if (!changed.startsWith("{\"changed\":" + taken + ",")) {
                        throw new IOException("Of " + taken + " items: " + changed);
                    }
                }
            };
        }

        @Override
        public long memoryBytes() {
            return (long) target.client().metric("urlsieve_budget_used_bytes{budget=\"filters\"}");
        }

        @Override
        public void dropQueue(String filter) {}

        private static String head(String filter, String call, String type, int length) {
            return "POST /v1/filters/%s/queue/%s HTTP/1.1\r\nHost: localhost\r\nX-API-Key: %s\r\nContent-Type: %s\r\nAccept: %s\r\nContent-Length: %d\r\n\r\n"
                    .formatted(filter, call, HttpTarget.KEY, type, type, length);
        }

        private static ByteBuffer body(Wire wire) throws IOException {
            String status = wire.readLine();
            int length = 0;
            for (String header = wire.readLine(); !header.isEmpty(); header = wire.readLine()) {
                length = header.startsWith("Content-Length: ")
                        ? Integer.parseInt(header.substring("Content-Length: ".length()))
                        : length;
            }
            ByteBuffer body = wire.read(length);
            if (!status.startsWith("HTTP/1.1 200")) {
                throw new IOException(status + ": " + ISO_8859_1.decode(body));
            }
            return body;
        }
    }

    /** BF.MADD, ZADD and ZPOPMIN. It has no leases, so there is nothing to finish. */
    record Peer(RespTarget target) implements Frontier {
        @Override
        public Crawler crawler(String filter, List<String> urls) {
            StampedRequest mark = new StampedRequest(target.request(filter, Work.ADD, urls));
            StampedRequest queue = new StampedRequest(RawRedis.command(Stream.concat(
                            Stream.of("ZADD", filter + ":queue"), urls.stream().flatMap(url -> Stream.of("0", url)))
                    .toArray(String[]::new)));
            ByteBuffer pop = ISO_8859_1.encode(RawRedis.command("ZPOPMIN", filter + ":queue", String.valueOf(BATCH)));
            return new Crawler() {
                @Override
                public void add(Wire wire, int batch) throws IOException {
                    wire.send(mark.forBatch(batch));
                    target.readYesCount(wire, urls.size());
                    wire.send(queue.forBatch(batch));
                    String added = wire.readLine();
                    if (!added.equals(":" + urls.size())) {
                        throw new IOException("Unexpected reply: " + added);
                    }
                }

                @Override
                public int take(Wire wire) throws IOException {
                    wire.send(pop.rewind());
                    return wire.skipArray() / 2;
                }

                @Override
                public void finish(Wire wire) {}
            };
        }

        @Override
        public long memoryBytes() {
            return Long.parseLong(target.ask("INFO", "memory").replaceFirst("(?s).*?used_memory:(\\d+).*", "$1"));
        }

        @Override
        public void dropQueue(String filter) {
            target.ask("DEL", filter + ":queue");
        }
    }
}
